//! Classes whose methods Godot calls on its audio thread.
//!
//! The bindings' own classes serve the main thread only, and are gone before the audio server lets go of
//! what it plays. So these are declared through the C interface, and outlive that server.

use std::ffi::c_void;
use std::sync::{Arc, OnceLock};

use godot::prelude::*;
use godot::sys::{
    self, GDExtensionConstTypePtr, GDExtensionObjectPtr, GDExtensionTypePtr, interface_fn,
};

use crate::convert::identity;

/// It is given an instance's data, the addresses of its arguments, and that of its result.
pub(super) type Method = unsafe extern "C" fn(
    sys::GDExtensionClassInstancePtr,
    *const GDExtensionConstTypePtr,
    GDExtensionTypePtr,
);

struct Names {
    class: StringName,
    base: StringName,
    methods: Vec<(StringName, Method)>,
}

/// A class whose instances each hold an `Arc` of their data.
pub(super) struct Class {
    name: &'static str,
    base: &'static str,
    methods: &'static [(&'static str, Method)],
    /// Never dropped, since the engine is gone by the time that statics are.
    names: OnceLock<Names>,
}

pub(super) trait Native: Send + Sync + Sized {
    fn class() -> &'static Class;

    /// The data of one that Godot makes by itself, as when it loads a bus layout that a game has saved.
    fn unattached() -> Self;
}

impl Class {
    pub const fn new(
        name: &'static str,
        base: &'static str,
        methods: &'static [(&'static str, Method)],
    ) -> Self {
        Self {
            name,
            base,
            methods,
            names: OnceLock::new(),
        }
    }

    fn names(&self) -> &Names {
        self.names.get_or_init(|| Names {
            class: self.name.into(),
            base: self.base.into(),
            methods: self
                .methods
                .iter()
                .map(|(name, method)| ((*name).into(), *method))
                .collect(),
        })
    }
}

pub(super) fn register<T: Native>() {
    unsafe extern "C" fn make<T: Native>(
        _: *mut c_void,
        _: sys::GDExtensionBool,
    ) -> GDExtensionObjectPtr {
        construct(Arc::new(T::unattached()))
    }

    unsafe extern "C" fn free<T>(_: *mut c_void, data: sys::GDExtensionClassInstancePtr) {
        // SAFETY: `construct` made it from an `Arc`, and Godot frees an instance once.
        drop(unsafe { Arc::from_raw(data.cast::<T>().cast_const()) });
    }

    unsafe extern "C" fn find<T: Native>(
        _: *mut c_void,
        name: sys::GDExtensionConstStringNamePtr,
        _: u32,
    ) -> Option<Method> {
        // SAFETY: both are names.
        let is_it = |own: &StringName| unsafe { identity(own.string_sys()) == identity(name) };
        let mut methods = T::class().names.get()?.methods.iter();
        methods
            .find(|(own, _)| is_it(own))
            .map(|(_, method)| *method)
    }

    let names = T::class().names();
    let info = sys::GDExtensionClassCreationInfo4 {
        is_exposed: 1,
        create_instance_func: Some(make::<T>),
        free_instance_func: Some(free::<T>),
        get_virtual_func: Some(find::<T>),
        // SAFETY: the rest are flags and optional pointers, for which zero is "none".
        ..unsafe { std::mem::zeroed() }
    };
    // SAFETY: the names and the functions last as long as the library does.
    unsafe {
        interface_fn!(classdb_register_extension_class4)(
            sys::get_library(),
            names.class.string_sys(),
            names.base.string_sys(),
            &raw const info,
        );
    }
}

/// A new object that nothing refers to yet.
fn construct<T: Native>(data: Arc<T>) -> GDExtensionObjectPtr {
    let names = T::class().names();
    // SAFETY: the class is registered with this base, and `free` takes the `Arc` back.
    unsafe {
        let object = interface_fn!(classdb_construct_object2)(names.base.string_sys());
        let data = Arc::into_raw(data).cast_mut().cast();
        interface_fn!(object_set_instance)(object, names.class.string_sys(), data);
        object
    }
}

/// Makes an object the result of a method that returns a resource.
///
/// # Safety
/// `result` must be where such a method puts it.
pub(super) unsafe fn give(object: GDExtensionObjectPtr, result: GDExtensionTypePtr) {
    // SAFETY: the place holds a `Ref`, which takes its own reference.
    unsafe { interface_fn!(ref_set_object)(result.cast(), object) }
}

/// As [`give`], with a new object.
///
/// # Safety
/// As for [`give`].
pub(super) unsafe fn give_new<T: Native>(data: Arc<T>, result: GDExtensionTypePtr) {
    // SAFETY: the caller vouches for it.
    unsafe { give(construct(data), result) }
}

/// A new object, as its base class `B`.
pub(super) fn create<T: Native, B: Inherits<RefCounted>>(data: Arc<T>) -> Option<Gd<B>> {
    let mut object = construct(data);
    // SAFETY: a variant is made from the address of an object's pointer, and takes the first reference.
    let variant = unsafe {
        let convert =
            interface_fn!(get_variant_from_type_constructor)(sys::GDEXTENSION_VARIANT_TYPE_OBJECT)?;
        Variant::new_with_var_uninit(|to| convert(to, (&raw mut object).cast()))
    };
    variant.try_to().ok()
}

/// An instance's data.
///
/// # Safety
/// `data` must be what Godot has passed to a method of `T`'s class, and be used only during that call.
pub(super) unsafe fn data<'a, T>(data: sys::GDExtensionClassInstancePtr) -> &'a T {
    // SAFETY: `construct` made it from an `Arc`, which the object still holds.
    unsafe { &*data.cast::<T>() }
}

/// A method's argument. An `int` is an `i64`, and a `float` an `f64`.
///
/// # Safety
/// The method must have an `nth` argument of type `T`.
pub(super) unsafe fn argument<T: Copy>(arguments: *const GDExtensionConstTypePtr, nth: usize) -> T {
    // SAFETY: the caller vouches for it.
    unsafe { arguments.add(nth).read().cast::<T>().read() }
}
