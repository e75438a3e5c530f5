//! Between Godot's values and the core's.

use godot::meta::GodotImmutable;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use oomph::{Handle, Point};

pub fn color(color: oomph::Color) -> Color {
    Color::from_rgba(color.r, color.g, color.b, color.a)
}

pub fn vector2([x, y, _]: Point) -> Vector2 {
    Vector2::new(x, y)
}

pub fn vector3(point: Point) -> Vector3 {
    Vector3::from_array(point)
}

pub fn point2(vector: Vector2) -> Point {
    [vector.x, vector.y, 0.0]
}

pub fn number_of(handle: Handle) -> i64 {
    u64::from(handle).cast_signed()
}

pub fn handle_of(number: i64) -> Handle {
    number.cast_unsigned().into()
}

/// An argument of any type that may be left out, and is `null` then. It is untyped because Godot
/// stops a script that passes a freed node to a typed argument, and a target is often just freed.
#[derive(Clone, Debug, Default)]
pub struct Optional(pub Variant);

impl Optional {
    pub fn node(&self) -> Option<Gd<Node>> {
        Some(crate::known::find(self.0.object_id_unchecked()?)?.node)
    }

    pub fn dictionary(&self) -> Option<VarDictionary> {
        if self.0.get_type() != VariantType::DICTIONARY {
            return None;
        }
        // A typed dictionary converts only to its own type, so it is copied into a plain one.
        let any: AnyDictionary = self.0.try_to().ok()?;
        Some(
            any.try_cast_var_dictionary()
                .unwrap_or_else(|typed| typed.iter_shared().collect()),
        )
    }
}

impl GodotConvert for Optional {
    type Via = Variant;

    fn godot_shape() -> GodotShape {
        Variant::godot_shape()
    }
}

impl ToGodot for Optional {
    type Pass = godot::meta::conv::ByValue;

    fn to_godot(&self) -> Variant {
        self.0.clone()
    }
}

impl FromGodot for Optional {
    fn try_from_godot(variant: Variant) -> Result<Self, ConvertError> {
        Ok(Self(variant))
    }
}

// SAFETY: the trait only guards default values against being changed, and the one default is nil.
unsafe impl GodotImmutable for Optional {}

/// A name is a pointer, and equal names share theirs.
///
/// # Safety
/// `name` must point to a `StringName`.
pub unsafe fn identity(name: godot::sys::GDExtensionConstStringNamePtr) -> usize {
    // SAFETY: that pointer is all that it holds.
    unsafe { name.cast::<usize>().read() }
}

/// A `&StringName` that is made once, for hot paths. It is never dropped, since the engine is gone by
/// the time that a thread's statics are.
macro_rules! sname {
    ($text:literal) => {{
        static NAME: std::sync::OnceLock<godot::builtin::StringName> = std::sync::OnceLock::new();
        NAME.get_or_init(|| $text.into())
    }};
}
pub(crate) use sname;
