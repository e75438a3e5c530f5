//! The trailing chunk of a health bar.

use std::cell::RefCell;

use godot::builtin::Side;
use godot::classes::notify::CanvasItemNotification;
use godot::classes::{INode2D, ProgressBar, Range, Shader, ShaderMaterial, TextureProgressBar};
use godot::prelude::*;
use oomph::control::BarTrail;

use crate::kept::Kept;
use crate::server::{material, server, shader};
use crate::{engine, hub};

const UPWARDS: i32 = 3;
const LAST_MODE: i32 = 8;

thread_local! {
    /// All bars share it, so that it compiles once.
    static SHADER: RefCell<Option<Gd<Shader>>> = const { RefCell::new(None) };
}

pub fn forget_shader() {
    SHADER.take();
}

/// Shows what a bar has just lost or gained, as a fighting game does. Add it under a [ProgressBar], a
/// [TextureProgressBar] or any other [Range], and set that one's value as ever.
#[derive(GodotClass)]
#[class(tool, init, base = Node2D)]
struct OomphBar {
    /// The colour of what was lost.
    #[export]
    #[init(val = Color::from_rgb(1.0, 0.86, 0.55))]
    damage_color: Color,
    /// The colour of what was gained.
    #[export]
    #[init(val = Color::from_rgb(0.62, 1.0, 0.66))]
    heal_color: Color,
    /// How long the chunk stays after the last change, so that it shows a whole combo.
    #[export(range = (0.0, 3.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = 0.5)]
    hold_s: f64,
    /// How long it then takes to drain.
    #[export(range = (0.0, 3.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = 0.4)]
    drain_s: f64,
    bar: Option<Kept<Range>>,
    /// `None` until the first frame, so that the value that a game starts with is no blow.
    trail: Option<BarTrail>,
    paint: Option<Gd<ShaderMaterial>>,
    base: Base<Node2D>,
}

/// Where a bar's fill lies, and how it grows.
struct Fill {
    area: Rect2,
    mode: i32,
    sweep: Vector2,
    /// The share of its length that the least fill takes.
    least: f32,
}

#[godot_api]
impl OomphBar {
    /// Where the chunk's far end is, in the bar's own values. At rest it is the bar's value.
    #[func]
    fn get_trailing_value(&self) -> f64 {
        self.trail.map_or_else(
            || self.bar().map_or(0.0, |it| it.get_value()),
            |it| it.end(),
        )
    }

    /// Ends the chunk at once, as when the bar is filled for a new round.
    #[func]
    fn snap(&mut self) {
        self.trail = self.bar().map(|it| BarTrail::new(it.get_value()));
        self.base_mut().queue_redraw();
    }
}

impl OomphBar {
    fn bar(&self) -> Option<Gd<Range>> {
        self.bar.as_ref()?.cloned()
    }

    /// A change shows in the frame in which the bar draws it.
    fn wakers(&self) -> [Callable; 2] {
        [
            self.base().callable("set_process").bind(vslice![true]),
            self.base().callable("queue_redraw"),
        ]
    }

    fn attach(&mut self) {
        self.bar = self
            .base()
            .get_parent()
            .and_then(|it| it.try_cast().ok())
            .map(Kept::new);
        self.trail = None;
        // Unlike `value_changed`, this also follows `set_value_no_signal`.
        for waker in self.wakers() {
            self.bar().map(|mut it| it.connect("draw", &waker));
        }
        self.base_mut().set_process(true);
    }

    /// Draws all of a bar's fill, for the shader to cut the chunk from.
    fn draw_fill(bar: &Gd<Range>, item: Rid) -> Fill {
        let mut fill = Fill {
            area: Rect2::new(Vector2::ZERO, bar.get_size()),
            mode: 0,
            sweep: Vector2::DOWN,
            least: 0.0,
        };
        let mode: i32 = bar.get("fill_mode").try_to().unwrap_or(0);
        if let Ok(plain) = bar.clone().try_cast::<ProgressBar>()
            && let Some(style) = plain.get_theme_stylebox("fill")
        {
            fill.mode = mode.clamp(0, UPWARDS);
            fill.mode ^= i32::from(fill.mode < 2 && bar.is_layout_rtl());
            let least = style.get_minimum_size() / fill.area.size;
            fill.least = if fill.mode < 2 { least.x } else { least.y };
            style.draw(item, fill.area);
        } else if let Ok(textured) = bar.clone().try_cast::<TextureProgressBar>()
            && let Some(texture) = textured.get_progress_texture()
        {
            fill.mode = mode.clamp(0, LAST_MODE);
            fill.sweep = Vector2::new(
                textured.get_radial_initial_angle(),
                textured.get_fill_degrees().max(1.0),
            ) / 360.0;
            fill.area.position = textured.get_texture_progress_offset();
            if textured.get_nine_patch_stretch() {
                let corner = |sides: [Side; 2]| {
                    Vector2::from_array(sides.map(|it| textured.get_stretch_margin(it) as f32))
                };
                let whole = Rect2::new(Vector2::ZERO, texture.get_size());
                server().canvas_item_add_nine_patch(
                    item,
                    fill.area,
                    whole,
                    texture.get_rid(),
                    corner([Side::LEFT, Side::TOP]),
                    corner([Side::RIGHT, Side::BOTTOM]),
                );
            } else {
                fill.area.size = texture.get_size();
                texture.draw_rect(item, fill.area, false);
            }
        } else {
            fill.mode = if bar.is_class("VSlider") { UPWARDS } else { 0 };
            server().canvas_item_add_rect(item, fill.area, Color::WHITE);
        }
        fill
    }
}

#[godot_api]
impl INode2D for OomphBar {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        match what {
            _ if engine::in_editor() => {}
            CanvasItemNotification::ENTER_TREE => self.attach(),
            CanvasItemNotification::EXIT_TREE => {
                for waker in self.wakers() {
                    self.bar()
                        .inspect(|it| it.clone().disconnect("draw", &waker));
                }
            }
            _ => {}
        }
    }

    fn process(&mut self, delta: f64) {
        let Some(value) = self.bar().map(|it| it.get_value()) else {
            return self.base_mut().set_process(false);
        };
        let trail = self.trail.get_or_insert(BarTrail::new(value));
        (trail.hold_s, trail.drain_s) = (self.hold_s, self.drain_s);
        trail.advance(delta);
        trail.set(value);

        let goes_on = !trail.is_at_rest();
        self.base_mut().set_process(goes_on);
        self.base_mut().queue_redraw();
    }

    fn draw(&mut self) {
        let Some((bar, mut trail)) = self.bar().zip(self.trail) else {
            return;
        };
        trail.set(bar.get_value());
        self.trail = Some(trail);
        if trail.is_at_rest() {
            return;
        }
        let item = self.base().get_canvas_item();
        let (fill, is_still) = (
            Self::draw_fill(&bar, item),
            hub::with(|hub| hub.player.comfort().reduced_motion) == Some(true),
        );
        let share = |value: f64| {
            let share =
                ((value - bar.get_min()) / (bar.get_max() - bar.get_min())).clamp(0.0, 1.0) as f32;
            if share > 0.0 {
                fill.least + share * (1.0 - fill.least)
            } else {
                0.0
            }
        };
        let (value, end) = (
            share(bar.get_value()),
            share(if is_still { trail.start() } else { trail.end() }),
        );
        let mut color = if end > value {
            self.damage_color
        } else {
            self.heal_color
        };
        color.a *= if is_still {
            1.0 - trail.drained() as f32
        } else {
            1.0
        };
        let paint = self.paint.get_or_insert_with(|| {
            material(&SHADER.with_borrow_mut(|it| {
                it.get_or_insert_with(|| shader(include_str!("bar.gdshader")))
                    .clone()
            }))
        });
        let Rect2 { position, size } = fill.area;
        for (name, value) in [
            ("color", color.to_variant()),
            (
                "area",
                Vector4::new(position.x, position.y, size.x, size.y).to_variant(),
            ),
            ("mode", fill.mode.to_variant()),
            ("sweep", fill.sweep.to_variant()),
            (
                "chunk",
                Vector2::new(value.min(end), value.max(end)).to_variant(),
            ),
        ] {
            paint.set_shader_parameter(name, &value);
        }
        let paint = paint.clone();
        self.base_mut().set_material(&paint);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let is_placed = self
            .base()
            .get_parent()
            .is_some_and(|it| it.is_class("Range"));
        let advice = "Put it under a ProgressBar, a TextureProgressBar or another Range.";
        (!is_placed)
            .then(|| GString::from(advice))
            .into_iter()
            .collect()
    }
}
