//! What covers the picture. The strongest of each kind shows.

pub(crate) mod banner;
pub(crate) mod filter;
pub(crate) mod flash;
pub(crate) mod limiter;

use crate::capacities::Capacities;
use crate::channel::screen::limiter::{Limiter, StrobeGuard};
use crate::color::Color;
use crate::effect::pool::Pool;
use crate::effect::span::Tie;
use crate::effect::tick::Tick;

use crate::frame::Frame;

#[derive(Clone, Debug)]
pub(crate) struct Channel {
    pub flashes: flash::Flashes,
    pub fades: flash::Fades,
    pub filters: filter::Filters,
    pub banners: Pool<banner::RunningBanner>,
}

impl Channel {
    pub fn new(capacities: &Capacities) -> Self {
        Self {
            flashes: flash::Flashes {
                running: Pool::new(capacities.effects, Tie::Event),
                limiter: Limiter::default(),
                steady: StrobeGuard::default(),
            },
            fades: flash::Fades {
                running: Pool::new(capacities.effects, Tie::Event),
                steady: StrobeGuard::default(),
            },
            filters: filter::Filters {
                running: Pool::new(capacities.effects, Tie::Event),
                vignette: StrobeGuard::default(),
                letterbox: StrobeGuard::default(),
                desaturation: StrobeGuard::default(),
            },
            banners: Pool::new(capacities.effects, Tie::Event),
        }
    }

    fn steadied(&mut self) -> [&mut StrobeGuard; 5] {
        [
            &mut self.flashes.steady,
            &mut self.fades.steady,
            &mut self.filters.vignette,
            &mut self.filters.letterbox,
            &mut self.filters.desaturation,
        ]
    }

    pub fn clear(&mut self) {
        self.steadied().into_iter().for_each(StrobeGuard::let_go);
    }

    pub fn is_idle(&self) -> bool {
        [
            &self.flashes.steady,
            &self.fades.steady,
            &self.filters.vignette,
            &self.filters.letterbox,
            &self.filters.desaturation,
        ]
        .iter()
        .all(|it| it.is_idle())
    }

    pub fn mix(&mut self, tick: &mut Tick<'_>, frame: &mut Frame) {
        let screen = &mut frame.screen;
        flash::mix(&mut self.flashes, &mut self.fades, tick, screen);
        filter::mix(&mut self.filters, tick, screen);
        screen.banner = banner::mix(self.banners.tend(tick), tick);

        let plain = |level: f32| Color {
            a: level,
            ..Color::default()
        };
        screen.overlay = self.flashes.steady.show(screen.overlay, tick);
        screen.fade = self.fades.steady.show(screen.fade, tick);
        screen.vignette = self.filters.vignette.show(screen.vignette, tick);
        screen.letterbox = self.filters.letterbox.show(plain(screen.letterbox), tick).a;
        screen.desaturation = self
            .filters
            .desaturation
            .show(plain(screen.desaturation), tick)
            .a;
    }
}
