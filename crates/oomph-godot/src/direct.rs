//! The engine's methods that are called for every target in every frame.
//!
//! With lazy function tables, the bindings hash a method's name at each call, which takes longer than
//! most of these methods do. These look theirs up once. Nor do they check their object, which must
//! come straight from a `Kept` or from the engine.

use std::ffi::c_void;
use std::mem::ManuallyDrop;
use std::sync::OnceLock;

use godot::classes::{CanvasItem, Engine, Material, RenderingServer, Sprite2D};
use godot::prelude::*;
use godot::sys::{ClassMethodBind, GDExtensionObjectPtr, interface_fn};

#[cold]
pub fn look_up(class: &str, method: &str, hash: i64) -> ClassMethodBind {
    let (class_name, name) = (StringName::from(class), StringName::from(method));
    // SAFETY: both names are alive, and a wrong one gives null.
    let bind = unsafe {
        interface_fn!(classdb_get_method_bind)(class_name.string_sys(), name.string_sys(), hash)
    };
    assert!(!bind.is_null(), "Godot has no {class}.{method}");
    ClassMethodBind(bind)
}

/// Each type must be laid out as Godot passes it: a `bool` is a byte, and an `int` is an `i64`.
/// The number is the method's hash in `extension_api.json`, which later versions keep.
macro_rules! methods {
    ($($class:ident.$method:ident($($argument:ident: $type:ty),*) $(-> $result:ty = $blank:expr)?, $hash:literal;)*) => {$(
        #[inline]
        pub fn $method<T: Inherits<$class>>(object: &Gd<T>, $($argument: $type),*) $(-> $result)? {
            static BIND: OnceLock<ClassMethodBind> = OnceLock::new();
            let bind = BIND.get_or_init(|| look_up(stringify!($class), stringify!($method), $hash));
            debug_assert!(object.instance_id_unchecked().lookup_validity(), "a freed node was not checked");
            let arguments: &[*const c_void] = &[$((&raw const $argument).cast()),*];
            let mut result = ($($blank,)?);
            // SAFETY: the object is of the method's class, and the hash vouches for the types.
            unsafe {
                interface_fn!(object_method_bind_ptrcall)(
                    bind.0,
                    object.obj_sys(),
                    arguments.as_ptr().cast(),
                    (&raw mut result).cast(),
                );
            }
            $({
                let (value,): ($result,) = result;
                value
            })?
        }
    )*};
}

methods! {
    Node.is_inside_tree() -> bool = false, 36873697;
    Node.get_child_count(include_internal: bool) -> i64 = 0_i64, 894402480;
    Node.get_parent() -> GDExtensionObjectPtr = std::ptr::null_mut(), 3160264692;
    Node.is_in_group(group: ManuallyDrop<StringName>) -> bool = false, 2619796661;
    Engine.get_process_frames() -> u64 = 0_u64, 3905245786;
    Engine.is_editor_hint() -> bool = false, 36873697;
    Sprite2D.get_rect() -> Rect2 = Rect2::default(), 1639390495;
    CanvasItem.get_material() -> GDExtensionObjectPtr = std::ptr::null_mut(), 5934680;
    CanvasItem.get_clip_children_mode() -> i64 = 0_i64, 3581808349;
    CanvasItem.get_transform() -> Transform2D = Transform2D::IDENTITY, 3814499831;
    CanvasItem.get_global_transform() -> Transform2D = Transform2D::IDENTITY, 3814499831;
    CanvasItem.get_canvas_item() -> Rid = Rid::Invalid, 2944877500;
    CanvasItem.get_canvas() -> Rid = Rid::Invalid, 2944877500;
    CanvasItem.is_visible() -> bool = false, 36873697;
    CanvasItem.is_y_sort_enabled() -> bool = false, 36873697;
    CanvasItem.get_use_parent_material() -> bool = false, 36873697;
    RenderingServer.canvas_item_create() -> Rid = Rid::Invalid, 529393457;
    RenderingServer.canvas_item_set_parent(item: Rid, parent: Rid), 395945892;
    RenderingServer.canvas_item_set_interpolated(item: Rid, interpolated: bool), 1265174801;
    RenderingServer.canvas_item_set_use_parent_material(item: Rid, enabled: bool), 1265174801;
    RenderingServer.canvas_item_set_transform(item: Rid, transform: Transform2D), 1246044741;
    RenderingServer.canvas_item_set_material(item: Rid, material: Rid), 395945892;
}

/// # Safety
/// `object` is null, or a `T` that a method has just returned, along with its reference if it counts them.
unsafe fn adopt<T: GodotClass>(object: GDExtensionObjectPtr) -> Option<Gd<T>> {
    // SAFETY: `to` is the place of an object's address.
    unsafe { Gd::from_sys_init_opt(|to| to.cast::<GDExtensionObjectPtr>().write(object)) }
}

pub fn parent<T: Inherits<Node>>(node: &Gd<T>) -> Option<Gd<Node>> {
    // SAFETY: that is what the method returns.
    unsafe { adopt(get_parent(node)) }
}

pub fn material(item: &Gd<CanvasItem>) -> Option<Gd<Material>> {
    // SAFETY: that is what the method returns.
    unsafe { adopt(get_material(item)) }
}

pub fn in_group(node: &Gd<Node>, group: &StringName) -> bool {
    // SAFETY: the copy is only read, and is never dropped.
    is_in_group(node, ManuallyDrop::new(unsafe { std::ptr::read(group) }))
}

pub fn is_alive(id: InstanceId) -> bool {
    // SAFETY: any number may be asked for.
    !unsafe { interface_fn!(object_get_instance_from_id)(id.to_i64().cast_unsigned()) }.is_null()
}

/// As `clone`, which takes two locks to check the node. The bindings still check a copy at each call.
pub fn copy<T: Inherits<Node>>(node: &Gd<T>) -> Gd<T> {
    // SAFETY: nodes count no references, so a handle owns nothing.
    unsafe { std::ptr::read(node) }
}
