//! `OomphSpring`: the core's spring, for scripts.

use godot::prelude::*;
use oomph::Spring;

/// Nearer than this to its target, and slower than this, it is at rest.
const AT_REST: f64 = 1e-3;

/// The numbers of a value. A rotation's are those of its quaternion, which may stray from length 1: that
/// keeps its speed as continuous as a number's.
type Parts = [f64; 4];

fn parts(value: &Variant) -> Option<(VariantType, Parts)> {
    let padded =
        |parts: &[f32]| std::array::from_fn(|nth| parts.get(nth).map_or(0.0, |it| f64::from(*it)));
    let rotation = |it: Quaternion| (it.length() > 1e-6).then(|| padded(&[it.x, it.y, it.z, it.w]));
    let (kind, parts) = match value.get_type() {
        VariantType::INT | VariantType::FLOAT => (
            VariantType::FLOAT,
            [value.try_to_relaxed().ok()?, 0.0, 0.0, 0.0],
        ),
        VariantType::VECTOR2 | VariantType::VECTOR2I => (
            VariantType::VECTOR2,
            padded(&value.try_to_relaxed::<Vector2>().ok()?.to_array()),
        ),
        VariantType::VECTOR3 | VariantType::VECTOR3I => (
            VariantType::VECTOR3,
            padded(&value.try_to_relaxed::<Vector3>().ok()?.to_array()),
        ),
        VariantType::QUATERNION => (VariantType::QUATERNION, rotation(value.to())?),
        _ => return None,
    };
    parts
        .iter()
        .all(|it: &f64| it.abs() < 1e30)
        .then_some((kind, parts))
}

fn quaternion(parts: Parts) -> Quaternion {
    let [x, y, z, w] = parts.map(|it| it as f32);
    Quaternion::new(x, y, z, w)
}

/// A damped spring for a float, a [Vector2], a [Vector3] or a [Quaternion]. It is solved exactly, so it is the
/// same at any frame rate, and a new `target` changes neither its value nor its speed.
///
/// ```gdscript
/// var spring := OomphSpring.create(position, 4.0, 0.5)
///
/// func _process(delta: float) -> void:
///     spring.target = get_global_mouse_position()
///     position = spring.update(delta)
/// ```
#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
struct OomphSpring {
    /// Where it is. Setting it to another type makes it a spring of that type, at rest there.
    #[var(get = get_value, set = set_value)]
    value: PhantomVar<Variant>,
    /// Where it is pulled to.
    #[var(get = get_target, set = set_target)]
    target: PhantomVar<Variant>,
    /// How fast it moves, each second. A rotation's is a [Vector3]: its axis, times its radians.
    #[var(get = get_velocity, set = set_velocity)]
    velocity: PhantomVar<Variant>,
    /// How often it would swing with no damping.
    #[var]
    #[init(val = 4.0)]
    frequency_hz: f64,
    /// How soon it comes to rest. At 1 it never overshoots.
    #[var]
    #[init(val = 0.4)]
    damping: f64,
    /// Whether a float is an angle in radians, and so takes the short way round.
    #[var]
    is_angle: bool,
    #[init(val = VariantType::FLOAT)]
    kind: VariantType,
    position: Parts,
    speed: Parts,
    goal: Parts,
    has_warned: bool,
}

#[godot_api]
impl OomphSpring {
    /// A spring at rest at `value`.
    #[func]
    fn create(
        value: Variant,
        #[opt(default = 4.0)] frequency_hz: f64,
        #[opt(default = 0.4)] damping: f64,
    ) -> Gd<Self> {
        let mut new = Self::new_gd();
        let mut spring = new.bind_mut();
        (spring.frequency_hz, spring.damping) = (frequency_hz, damping);
        spring.reset(value);
        drop(spring);
        new
    }

    /// Moves on by `delta` seconds, and returns the value.
    #[func]
    fn update(&mut self, delta: f64) -> Variant {
        let (spring, goal) = (Spring::new(self.frequency_hz, self.damping), self.goal);
        for ((position, speed), goal) in self.position.iter_mut().zip(&mut self.speed).zip(goal) {
            (*position, *speed) = spring.advance(*position, *speed, goal, delta);
        }
        self.get_value()
    }

    /// Puts it at rest at `value`, which becomes its target too.
    #[func]
    fn reset(&mut self, value: Variant) {
        if let Some((kind, parts)) = self.accept(&value, None) {
            (self.kind, self.position, self.goal, self.speed) = (kind, parts, parts, [0.0; 4]);
        }
    }

    /// Whether it has all but reached its target, and all but stopped.
    #[func]
    fn is_at_rest(&self) -> bool {
        (0..4).all(|nth| {
            (self.position[nth] - self.goal[nth])
                .abs()
                .max(self.speed[nth].abs())
                < AT_REST
        })
    }

    /// Where it is.
    #[func]
    fn get_value(&self) -> Variant {
        self.variant(self.position)
    }

    /// Moves it there at once. It keeps its speed and its target.
    #[func]
    fn set_value(&mut self, value: Variant) {
        match self.accept(&value, None) {
            Some((kind, parts)) if kind == self.kind => {
                self.position = parts;
                self.aim_at(self.goal);
            }
            Some(_) => self.reset(value),
            None => {}
        }
    }

    /// Where it is pulled to. An angle may be whole turns from the one that was set.
    #[func]
    fn get_target(&self) -> Variant {
        self.variant(self.goal)
    }

    /// Pulls it somewhere else. A new spring takes this one's type, and starts from zero.
    #[func]
    fn set_target(&mut self, target: Variant) {
        let is_new = self.kind == VariantType::FLOAT
            && [self.position, self.speed, self.goal] == [[0.0; 4]; 3];
        if let Some((kind, parts)) = self.accept(&target, (!is_new).then_some(self.kind)) {
            if kind != std::mem::replace(&mut self.kind, kind) && kind == VariantType::QUATERNION {
                self.position[3] = 1.0;
            }
            self.aim_at(parts);
        }
    }

    /// How fast it moves.
    #[func]
    fn get_velocity(&self) -> Variant {
        if self.kind != VariantType::QUATERNION {
            return self.variant(self.speed);
        }
        let turn = quaternion(self.position);
        let spin = quaternion(self.speed) * Quaternion::new(-turn.x, -turn.y, -turn.z, turn.w);
        (Vector3::new(spin.x, spin.y, spin.z) * 2.0 / turn.length_squared().max(1e-12)).to_variant()
    }

    /// Sets how fast it moves. Add to this to knock it.
    #[func]
    fn set_velocity(&mut self, velocity: Variant) {
        let is_rotation = self.kind == VariantType::QUATERNION;
        let wanted = if is_rotation {
            VariantType::VECTOR3
        } else {
            self.kind
        };
        if let Some((_, parts)) = self.accept(&velocity, Some(wanted)) {
            let turning = quaternion(parts) * quaternion(self.position) * 0.5;
            let turning = [turning.x, turning.y, turning.z, turning.w].map(f64::from);
            self.speed = if is_rotation { turning } else { parts };
        }
    }
}

impl OomphSpring {
    /// A value's numbers, if it is finite and of the `wanted` type. If not, it warns once.
    fn accept(
        &mut self,
        value: &Variant,
        wanted: Option<VariantType>,
    ) -> Option<(VariantType, Parts)> {
        let found = parts(value).filter(|(kind, _)| wanted.is_none_or(|it| it == *kind));
        if found.is_none() && !std::mem::replace(&mut self.has_warned, true) {
            godot_warn!(
                "Oomph: an OomphSpring cannot take {value:.100}, and stays as it was. It takes a finite float, Vector2, \
                 Vector3 or Quaternion, of the same type as its value."
            );
        }
        found
    }

    /// By the short way round.
    fn aim_at(&mut self, mut goal: Parts) {
        let away = goal[0] - self.position[0];
        let agreement: f64 = (0..4).map(|nth| goal[nth] * self.position[nth]).sum();
        if self.kind == VariantType::QUATERNION && agreement < 0.0 {
            goal = goal.map(|it| -it);
        } else if self.kind == VariantType::FLOAT && self.is_angle {
            goal[0] -= (away / std::f64::consts::TAU).round() * std::f64::consts::TAU;
        }
        self.goal = goal;
    }

    fn variant(&self, parts: Parts) -> Variant {
        let [x, y, z, _] = parts.map(|it| it as f32);
        match self.kind {
            VariantType::VECTOR2 => Vector2::new(x, y).to_variant(),
            VariantType::VECTOR3 => Vector3::new(x, y, z).to_variant(),
            VariantType::QUATERNION => {
                let turn = quaternion(parts);
                (turn / turn.length().max(1e-12)).to_variant()
            }
            _ => parts[0].to_variant(),
        }
    }
}
