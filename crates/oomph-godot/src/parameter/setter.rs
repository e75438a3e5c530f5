//! `Oomph.set_parameter`, which a game may call for every enemy in every frame.
//!
//! It is declared through the C interface. A call through the bindings alone costs more than the
//! property write that it stands in for.

use std::cell::RefCell;
use std::ffi::c_void;
use std::panic::catch_unwind;

use godot::prelude::*;
use godot::sys::{self, GDExtensionConstVariantPtr as VariantPtr, interface_fn};
use oomph::{Id, Name, ParameterChange};

use crate::convert::{Optional, identity};
use crate::{direct, hub, target};

/// A game that makes up names must not grow the list of known ones without end.
const MOST_KNOWN: usize = 64;
const NIL_IS_VARIANT: u32 = 1 << 17;

#[cfg(feature = "editor")]
pub const HELP: &str = r#"<method name="set_parameter">
<return type="void" />
<param index="0" name="name" type="StringName" />
<param index="1" name="value" type="float" />
<param index="2" name="target" type="Variant" default="null" />
<description>Sets one of the rule file's [code]parameters[/code], which effects follow. With a [code]target[/code] it is that node's own value, which wins over the global one for its effects.</description>
</method>"#;

thread_local! {
    /// A change for each name that has been used, to fill in. The name is held so that its address stays its own.
    static KNOWN: RefCell<Vec<(StringName, ParameterChange)>> = const { RefCell::new(Vec::new()) };
}

pub fn forget_names() {
    KNOWN.take();
}

/// The usual call: a known name, and a target that is alive. Returns whether it was one.
#[inline]
fn set_quickly(name: usize, value: f64, owner: Option<Id>) -> bool {
    let done = KNOWN.with(|known| {
        let mut known = known.try_borrow_mut().ok()?;
        // SAFETY: it is a name.
        let (_, change) = known
            .iter_mut()
            .find(|(it, _)| unsafe { identity(it.string_sys()) } == name)?;
        (change.value, change.target) = (Some(value), owner.map(Into::into));
        hub::quietly(|hub| hub.change_parameter(change))
    });
    done.is_some()
}

#[cold]
fn set_slowly(name: &Variant, value: &Variant, owner: Variant) {
    let name = StringName::from(&name.stringify());
    let own: Name = target::name(&GString::from(&name));
    if godot::init::is_main_thread() {
        KNOWN.with_borrow_mut(|known| {
            if known.len() < MOST_KNOWN && known.iter().all(|(it, _)| *it != name) {
                known.push((name, ParameterChange::clear(own.clone())));
            }
        });
    }
    if let Ok(owner) = super::owner(&own, &Optional(owner)) {
        super::change(
            own,
            Some(value.try_to_relaxed().unwrap_or(f64::NAN)),
            owner,
            None,
        );
    }
}

/// # Safety
/// Each argument must point to a variant.
#[inline]
unsafe fn read_quickly(
    name: VariantPtr,
    value: VariantPtr,
    owner: Option<VariantPtr>,
) -> Option<bool> {
    // A variant is its type, and from its eighth byte its value. Debug builds check that here.
    // SAFETY: the caller vouches for it.
    unsafe {
        let type_of = |variant: VariantPtr| {
            let own = variant.cast::<sys::GDExtensionVariantType>().read();
            debug_assert_eq!(own, interface_fn!(variant_get_type)(variant));
            own
        };
        let inside = |variant: VariantPtr| variant.byte_add(8);
        let number = match type_of(value) {
            sys::GDEXTENSION_VARIANT_TYPE_FLOAT => inside(value).cast::<f64>().read(),
            sys::GDEXTENSION_VARIANT_TYPE_INT => inside(value).cast::<i64>().read() as f64,
            _ => return None,
        };
        let owner = match owner.map(|it| (it, type_of(it))) {
            None | Some((_, sys::GDEXTENSION_VARIANT_TYPE_NIL)) => None,
            Some((owner, sys::GDEXTENSION_VARIANT_TYPE_OBJECT)) => {
                let id = interface_fn!(variant_get_object_instance_id)(owner);
                let object = InstanceId::try_from_i64(id.cast_signed())?;
                // No node counts its references.
                (!object.is_ref_counted() && direct::is_alive(object)).then_some(Some(id))?
            }
            Some(_) => return None,
        };
        let is_name = type_of(name) == sys::GDEXTENSION_VARIANT_TYPE_STRING_NAME;
        is_name.then(|| set_quickly(identity(inside(name).cast()), number, owner))
    }
}

unsafe extern "C" fn call(
    _: *mut c_void,
    _: sys::GDExtensionClassInstancePtr,
    arguments: *const VariantPtr,
    count: i64,
    _: sys::GDExtensionVariantPtr,
    error: *mut sys::GDExtensionCallError,
) {
    // SAFETY: Godot passes that many variants, and a place for the error.
    unsafe {
        if !(2..=3).contains(&count) {
            (*error).error = match count < 2 {
                true => sys::GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS,
                false => sys::GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS,
            };
            (*error).expected = count.clamp(2, 3) as i32;
            return;
        }
        (*error).error = sys::GDEXTENSION_CALL_OK;
        let (name, value) = (arguments.read(), arguments.add(1).read());
        let owner = (count == 3).then(|| arguments.add(2).read());
        // A panic has been printed, and must not unwind into the engine.
        _ = catch_unwind(|| {
            if read_quickly(name, value, owner) != Some(true) {
                let variant = |it: VariantPtr| &*it.cast::<Variant>();
                set_slowly(
                    variant(name),
                    variant(value),
                    owner.map(variant).cloned().unwrap_or_default(),
                );
            }
        });
    }
}

unsafe extern "C" fn call_typed(
    _: *mut c_void,
    _: sys::GDExtensionClassInstancePtr,
    arguments: *const sys::GDExtensionConstTypePtr,
    _: sys::GDExtensionTypePtr,
) {
    // SAFETY: Godot passes the three types that are declared below.
    _ = catch_unwind(|| unsafe {
        let at = |nth: usize| arguments.add(nth).read();
        let (name, value) = (&*at(0).cast::<StringName>(), at(1).cast::<f64>().read());
        set_slowly(
            &name.to_variant(),
            &value.to_variant(),
            (*at(2).cast::<Variant>()).clone(),
        );
    });
}

/// Adds the method to the class `Oomph`.
pub fn register() {
    let names = ["name", "value", "target", "", "set_parameter", "Oomph"].map(StringName::from);
    let (no_hint, no_target) = (GString::new(), Variant::nil());
    let [.., no_class, method, class] = &names;
    let types = [
        sys::GDEXTENSION_VARIANT_TYPE_STRING_NAME,
        sys::GDEXTENSION_VARIANT_TYPE_FLOAT,
        sys::GDEXTENSION_VARIANT_TYPE_NIL,
    ];
    let mut arguments: [_; 3] = std::array::from_fn(|nth| sys::GDExtensionPropertyInfo {
        type_: types[nth],
        name: names[nth].string_sys().cast_mut(),
        class_name: no_class.string_sys().cast_mut(),
        hint: 0,
        hint_string: no_hint.string_sys().cast_mut(),
        usage: if nth == 2 { NIL_IS_VARIANT } else { 0 },
    });
    let mut sizes = [sys::GDEXTENSION_METHOD_ARGUMENT_METADATA_NONE; 3];
    let mut defaults = [no_target.var_sys().cast_mut()];
    let info = sys::GDExtensionClassMethodInfo {
        name: method.string_sys().cast_mut(),
        method_userdata: std::ptr::null_mut(),
        call_func: Some(call),
        ptrcall_func: Some(call_typed),
        method_flags: sys::GDEXTENSION_METHOD_FLAG_NORMAL as u32,
        has_return_value: 0,
        return_value_info: std::ptr::null_mut(),
        return_value_metadata: sys::GDEXTENSION_METHOD_ARGUMENT_METADATA_NONE,
        argument_count: 3,
        arguments_info: arguments.as_mut_ptr(),
        arguments_metadata: sizes.as_mut_ptr(),
        default_argument_count: 1,
        default_arguments: defaults.as_mut_ptr(),
    };
    // SAFETY: Godot copies all that it is given.
    unsafe {
        interface_fn!(classdb_register_extension_class_method)(
            sys::get_library(),
            class.string_sys(),
            &raw const info,
        );
    }
}
