//! Rising text.

use godot::prelude::*;
use oomph::frame::{Blend, Popup};

use crate::kept::Kept;
use crate::picture::made::Made;
use crate::picture::text::Fonts;
use crate::picture::world::assets::SharedAssets;
use crate::picture::world::popup_2d::{Bands, Popup2D, Sight};
use crate::picture::world::popup_3d::Popup3D;
use crate::spaces::Spaces;

const MOST_SPARES: usize = 64;

enum Drawn {
    TwoD(Popup2D),
    ThreeD(Popup3D),
}

#[derive(Default)]
pub(super) struct Popups {
    shown: Made<Drawn>,
    bands: Bands,
    /// Those that have ended while others still show. Freeing an item searches its canvas, and the
    /// same number often comes again.
    spares: Vec<Popup2D>,
}

impl Popups {
    pub fn forget_spares(&mut self) {
        self.spares.clear();
    }

    pub fn show(
        &mut self,
        popups: &[Popup],
        spaces: &Spaces,
        holder: &Kept<Node>,
        fonts: &Fonts,
        assets: &SharedAssets,
    ) {
        let (mut place, mut sight) = (None, Sight::default());
        let make = |popup: &Popup| {
            if popup.is_drawn {
                return None;
            }
            place = place.filter(|it: &(_, _)| it.0 == popup.space);
            let place = place
                .get_or_insert_with(|| (popup.space, spaces.rid(popup.space)))
                .1?;
            if popup.space.is_3d() {
                return Popup3D::new(popup, place, holder, fonts.of(&popup.style)?)
                    .map(Drawn::ThreeD);
            }
            let here = || {
                (0..self.spares.len())
                    .rev()
                    .filter(|at| self.spares[*at].canvas == place)
            };
            let alike = here().find(|at| self.spares[*at].says(&popup.text));
            let mut drawn = match alike.or_else(|| here().next()) {
                Some(at) => self.spares.remove(at),
                // Unshaded, so that neither lights nor a `CanvasModulate` darken it.
                None => Popup2D::new(place, assets.blend_2d(Blend::Mix)),
            };
            drawn.begin(popup, &mut self.bands);
            Some(Drawn::TwoD(drawn))
        };
        let update = |popup: &Popup, drawn: &mut Drawn| match drawn {
            Drawn::TwoD(drawn) => {
                if let Some(seen) = sight.of(popup.space, spaces) {
                    drawn.update(popup, fonts, seen);
                }
            }
            Drawn::ThreeD(drawn) => drawn.update(popup, spaces),
        };
        self.shown.show(popups, |it| it.id, make, update);
        for gone in self.shown.take_gone() {
            if let Drawn::TwoD(spare) = gone {
                spare.set_visible(false);
                self.spares.push(spare);
            }
        }
        let kept = if popups.is_empty() { 0 } else { MOST_SPARES };
        self.spares.drain(..self.spares.len().saturating_sub(kept));
    }
}
