//! A popup in 2D, which is two items of the renderer.

use godot::prelude::*;
use oomph::frame::{Popup, TextStyle};
use oomph::{Name, Space};

use crate::convert::{color, vector2};
use crate::direct;
use crate::picture::text::{self, Fonts, half_size, on_screen};
use crate::picture::world::assets::POPUP_Z;
use crate::server::{Owned, canvas_item, inverse, server};
use crate::spaces::{Spaces, editor_view};

pub(super) struct Popup2D {
    /// Its outline and its letters.
    items: [Owned; 2],
    pub canvas: Rid,
    written: Option<Written>,
    /// What it holds may be an earlier popup's.
    is_new: bool,
    width: f32,
    alpha: f32,
}

/// All that its letters were drawn from.
#[derive(PartialEq)]
struct Written {
    text: Name,
    style: TextStyle,
    color: Color,
    size: f32,
    magnification: f32,
}

/// How one 2D space is seen in this frame.
pub(super) struct Seen {
    view: Transform2D,
    from_screen: Transform2D,
    /// The screen's right and down. Text reads upright and rises up the screen, however the camera is turned.
    axes: [Vector2; 2],
    zoom: f32,
    screen: Vector2,
    magnification: f32,
}

/// What the popups of a frame share.
#[derive(Default)]
pub(super) struct Sight(Option<(Space, Option<Seen>)>);

impl Sight {
    pub fn of(&mut self, space: Space, spaces: &Spaces) -> Option<&Seen> {
        let look = || {
            let (viewport, view) = spaces.view(space)?;
            let from_screen = inverse(view)?;
            Some(Seen {
                view,
                from_screen,
                axes: [from_screen.a, from_screen.b].map(Vector2::normalized_or_zero),
                zoom: view.b.length(),
                screen: viewport.get_visible_rect().size,
                magnification: (viewport.get_final_transform()
                    * inverse(editor_view(&viewport))?
                    * view)
                    .b
                    .length(),
            })
        };
        if self.0.as_ref().is_none_or(|it| it.0 != space) {
            self.0 = Some((space, look()));
        }
        self.0.as_ref()?.1.as_ref()
    }
}

/// Outlines and letters come from two textures, so each change between them is a draw call. Popups that are
/// clear of one another share a band, in which all outlines are drawn first.
#[derive(Default)]
pub(super) struct Bands {
    latest: i32,
    origins: Vec<Vector2>,
}

impl Bands {
    /// The draw index of a new popup's outline. Its letters have the next.
    fn add(&mut self, popup: &Popup) -> i32 {
        const MOST_IN_BAND: usize = 256;
        let (origin, room) = (
            vector2(popup.origin),
            Vector2::new(0.6 * popup.text.chars().count() as f32, 1.0) * popup.size,
        );
        let is_near = |other: &Vector2| {
            (other.x - origin.x).abs() < room.x && (other.y - origin.y).abs() < room.y
        };
        if self.origins.len() == MOST_IN_BAND || self.origins.iter().any(is_near) {
            self.origins.clear();
            self.latest = (self.latest + 1) % (1 << 29);
        }
        self.origins.push(origin);
        2 * self.latest
    }
}

impl Popup2D {
    pub fn new(canvas: Rid, material: Rid) -> Self {
        let items = [(); 2].map(|()| canvas_item(canvas));
        for item in &items {
            direct::canvas_item_set_material(&server(), item.0, material);
        }
        Self {
            items,
            canvas,
            written: None,
            is_new: true,
            width: 0.0,
            alpha: 1.0,
        }
    }

    pub fn says(&self, text: &Name) -> bool {
        self.written.as_ref().is_some_and(|it| it.text == *text)
    }

    pub fn begin(&mut self, popup: &Popup, bands: &mut Bands) {
        let (server, z_index) = (server(), popup.z_index.unwrap_or(POPUP_Z));
        for (index, item) in (bands.add(popup)..).zip(&self.items) {
            direct::canvas_item_set_z_index(&server, item.0, z_index.into());
            direct::canvas_item_set_draw_index(&server, item.0, index.into());
        }
        self.is_new = true;
    }

    pub fn set_visible(&self, is_visible: bool) {
        for item in &self.items {
            direct::canvas_item_set_visible(&server(), item.0, is_visible);
        }
    }

    fn write(&mut self, popup: &Popup, fonts: &Fonts, magnification: f32) {
        let wanted = Written {
            text: popup.text.clone(),
            style: popup.style.clone(),
            color: color(popup.color).with_alpha(1.0),
            size: popup.size,
            magnification,
        };
        if self.written.as_ref() != Some(&wanted)
            && let Some(font) = fonts.of(&popup.style)
        {
            self.width = text::write(
                self.items.each_ref().map(|it| it.0),
                font,
                &popup.style,
                &popup.text,
                popup.size,
                magnification,
                wanted.color,
            );
            self.written = Some(wanted);
        }
    }

    pub fn update(&mut self, popup: &Popup, fonts: &Fonts, seen: &Seen) {
        if self.is_new || !self.says(&popup.text) {
            self.write(popup, fonts, seen.magnification);
        }
        if std::mem::take(&mut self.is_new) {
            self.set_visible(true);
        }
        let ([right, down], origin) = (seen.axes, vector2(popup.origin));
        let risen = vector2(popup.position) - origin;
        let centre = seen.view * (origin + right * risen.x + down * risen.y);
        let half = half_size(popup, self.width) * seen.zoom;
        let centre = on_screen(centre, half, seen.view * origin, seen.screen);
        let pose = Transform2D::from_cols(
            right * popup.scale,
            down * popup.scale,
            seen.from_screen * centre,
        );
        let server = server();
        let has_faded = std::mem::replace(&mut self.alpha, popup.color.a) != popup.color.a;
        for item in &self.items {
            direct::canvas_item_set_transform(&server, item.0, pose);
            if has_faded {
                direct::canvas_item_set_modulate(
                    &server,
                    item.0,
                    Color::WHITE.with_alpha(self.alpha),
                );
            }
        }
    }
}
