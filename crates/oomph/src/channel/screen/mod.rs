//! What covers the picture. The strongest of each kind shows.

mod banner;
mod filter;
mod flash;
mod limiter;

pub use self::banner::Banner;
pub use self::filter::{Filter, ScreenEffect};
pub use self::flash::{FlashOverlay, ScreenFade};
pub use self::limiter::FLASH_SPACING_S;
use self::limiter::{Limiter, Steady};
use crate::player::running::{Pool, Tie};
use crate::player::tick::Tick;
use crate::{Capacities, Color, Frame, frame};

#[derive(Clone, Debug)]
pub(crate) struct Channel {
    flashes: Pool<flash::Flash>,
    fades: Pool<Color>,
    filters: Pool<filter::Applied>,
    banners: Pool<frame::Banner>,
    limiter: Limiter,
    fade: Steady,
    vignette: Steady,
    letterbox: Steady,
    desaturation: Steady,
}

impl Channel {
    pub fn new(capacities: &Capacities) -> Self {
        Self {
            flashes: Pool::new(capacities.effects, Tie::Event),
            fades: Pool::new(capacities.effects, Tie::Event),
            filters: Pool::new(capacities.effects, Tie::Event),
            banners: Pool::new(capacities.effects, Tie::Event),
            limiter: Limiter::default(),
            fade: Steady::default(),
            vignette: Steady::default(),
            letterbox: Steady::default(),
            desaturation: Steady::default(),
        }
    }

    fn steadied(&mut self) -> [&mut Steady; 4] {
        [
            &mut self.fade,
            &mut self.vignette,
            &mut self.letterbox,
            &mut self.desaturation,
        ]
    }

    pub fn clear(&mut self) {
        self.steadied().into_iter().for_each(Steady::let_go);
    }

    pub fn is_idle(&self) -> bool {
        [
            &self.fade,
            &self.vignette,
            &self.letterbox,
            &self.desaturation,
        ]
        .iter()
        .all(|it| it.is_idle())
    }

    pub fn mix(&mut self, tick: &mut Tick<'_>, frame: &mut Frame) {
        let screen = &mut frame.screen;
        flash::mix(self.flashes.tend(tick), self.fades.tend(tick), tick, screen);
        filter::mix(self.filters.tend(tick), tick, screen);
        screen.banner = banner::mix(self.banners.tend(tick), tick);

        let plain = |level: f32| Color {
            a: level,
            ..Color::default()
        };
        screen.fade = self.fade.show(screen.fade, tick);
        screen.vignette = self.vignette.show(screen.vignette, tick);
        screen.letterbox = self.letterbox.show(plain(screen.letterbox), tick).a;
        screen.desaturation = self.desaturation.show(plain(screen.desaturation), tick).a;
    }
}
