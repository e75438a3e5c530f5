//! What covers the picture. The strongest of each kind shows.

pub(crate) mod banner;
pub(crate) mod filter;
pub(crate) mod flash;
mod strobe;

use crate::capacities::Capacities;
use crate::channel::screen::strobe::StrobeGuard;
use crate::color::Color;
use crate::effect::pool::Pool;
use crate::effect::span::Tie;
use crate::effect::tick::Tick;
use crate::frame::screen::Grade;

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
                bloom: StrobeGuard::default(),
                grade: StrobeGuard::default(),
                last_grade: Grade::default(),
            },
            banners: Pool::new(capacities.effects, Tie::Event),
        }
    }

    fn steadied(&mut self) -> [&mut StrobeGuard; 7] {
        [
            &mut self.flashes.steady,
            &mut self.fades.steady,
            &mut self.filters.vignette,
            &mut self.filters.letterbox,
            &mut self.filters.desaturation,
            &mut self.filters.bloom,
            &mut self.filters.grade,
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
            &self.filters.bloom,
            &self.filters.grade,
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
        screen.bloom = self.filters.bloom.show(plain(screen.bloom), tick).a;
        let color = self.filters.grade.show(screen.grade.color, tick);
        if color.a > 0.0 {
            screen.grade = Grade {
                color,
                ..self.filters.last_grade
            };
        }
    }
}
