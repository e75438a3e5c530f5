//! The engine's methods that are called in every frame, most of them for every target.
//!
//! With lazy function tables, the bindings hash a method's name at each call, which takes longer than
//! most of these methods do. These look theirs up once. Nor do they check their object, which must
//! come straight from a `Kept` or from the engine.

use std::ffi::c_void;
use std::mem::ManuallyDrop;
use std::sync::OnceLock;

use godot::classes::{
    BaseMaterial3D, Camera2D, Camera3D, CanvasItem, Engine, GeometryInstance3D, Material,
    MeshInstance3D, PhysicsDirectSpaceState2D, PhysicsDirectSpaceState3D,
    PhysicsRayQueryParameters2D, PhysicsRayQueryParameters3D, RenderingServer, SceneTreeTimer,
    Sprite2D, Texture2D, Viewport, VisualInstance3D,
};
use godot::obj::Bounds;
use godot::obj::bounds::DeclEngine;
use godot::prelude::*;
use godot::sys::{ClassMethodBind, GDExtensionObjectPtr, GodotFfi, interface_fn};

const NO_RESULT: *mut c_void = std::ptr::null_mut();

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

/// Calls a method with the addresses of its arguments and of its result.
/// The number is the method's hash in `extension_api.json`, which later versions keep.
macro_rules! call {
    ($class:ident.$method:ident, $hash:literal, $object:expr, [$($argument:expr),*], $result:expr) => {{
        debug_assert!($object.instance_id_unchecked().lookup_validity(), "a freed node was not checked");
        call!(at $object.obj_sys(), $class.$method, $hash, [$($argument),*], $result)
    }};
    (at $address:expr, $class:ident.$method:ident, $hash:literal, [$($argument:expr),*], $result:expr) => {{
        static BIND: OnceLock<ClassMethodBind> = OnceLock::new();
        let bind = BIND.get_or_init(|| look_up(stringify!($class), stringify!($method), $hash));
        let (arguments, result): (&[*const c_void], _) = (&[$($argument.cast()),*], $result);
        // SAFETY: the object is of the method's class, and the hash vouches for the types.
        unsafe { interface_fn!(object_method_bind_ptrcall)(bind.0, $address, arguments.as_ptr().cast(), result.cast()) }
    }};
}

/// Each type must be laid out as Godot passes it: a `bool` is a byte, an `int` an `i64` and a `float` an `f64`.
/// `as` gives another name to a method whose own is taken.
macro_rules! methods {
    ($($class:ident.$method:ident $(as $name:ident)? ($($arguments:tt)*) $(-> $result:ty = $blank:expr)?, $hash:literal;)*) => {$(
        methods!(@one [$($name)? $method] $class.$method($($arguments)*) $(-> $result = $blank)?, $hash);
    )*};
    (@one [$name:ident $($_own:ident)?] $class:ident.$method:ident($($argument:ident: $type:ty),*) $(-> $result:ty = $blank:expr)?, $hash:literal) => {
        #[inline]
        pub fn $name<T: Inherits<$class>>(object: &Gd<T>, $($argument: $type),*) $(-> $result)? {
            let mut result = ($($blank,)?);
            call!($class.$method, $hash, object, [$((&raw const $argument)),*], &raw mut result);
            $({
                let (value,): ($result,) = result;
                value
            })?
        }
    };
}

methods! {
    Node.is_inside_tree() -> bool = false, 36873697;
    Node.get_child_count(include_internal: bool) -> i64 = 0_i64, 894402480;
    Node.get_parent() -> GDExtensionObjectPtr = std::ptr::null_mut(), 3160264692;
    Node.get_child(index: i64, include_internal: bool) -> GDExtensionObjectPtr = std::ptr::null_mut(), 541253412;
    Node.is_in_group(group: ManuallyDrop<StringName>) -> bool = false, 2619796661;
    Node.get_index(include_internal: bool) -> i64 = 0_i64, 894402480;
    Object.is_queued_for_deletion() -> bool = false, 36873697;
    Engine.get_process_frames() -> u64 = 0_u64, 3905245786;
    Engine.is_editor_hint() -> bool = false, 36873697;
    Engine.get_time_scale() -> f64 = 0.0_f64, 191475506;
    SceneTree.is_paused() -> bool = false, 36873697;
    SceneTree.get_current_scene() -> GDExtensionObjectPtr = std::ptr::null_mut(), 3160264692;
    SceneTreeTimer.get_time_left() -> f64 = 0.0_f64, 1740695150;
    SceneTreeTimer.set_time_left(seconds: f64), 373806689;
    Viewport.get_camera_3d() -> GDExtensionObjectPtr = std::ptr::null_mut(), 2285090890;
    Viewport.get_visible_rect() -> Rect2 = Rect2::default(), 1639390495;
    Viewport.get_canvas_transform() -> Transform2D = Transform2D::IDENTITY, 3814499831;
    Camera2D.get_limit(side: i64) -> i64 = 0_i64, 1983885014;
    Sprite2D.get_rect() -> Rect2 = Rect2::default(), 1639390495;
    Sprite2D.get_texture() -> GDExtensionObjectPtr = std::ptr::null_mut(), 3635182373;
    Sprite2D.is_region_enabled() -> bool = false, 36873697;
    Sprite2D.get_hframes() -> i64 = 0_i64, 3905245786;
    Sprite2D.get_vframes() -> i64 = 0_i64, 3905245786;
    Sprite2D.is_flipped_h() -> bool = false, 36873697;
    Sprite2D.is_flipped_v() -> bool = false, 36873697;
    Node3D.get_parent_node_3d() -> GDExtensionObjectPtr = std::ptr::null_mut(), 151077316;
    CanvasItem.get_material() -> GDExtensionObjectPtr = std::ptr::null_mut(), 5934680;
    CanvasItem.get_clip_children_mode() -> i64 = 0_i64, 3581808349;
    CanvasItem.get_transform() -> Transform2D = Transform2D::IDENTITY, 3814499831;
    CanvasItem.get_global_transform() -> Transform2D = Transform2D::IDENTITY, 3814499831;
    CanvasItem.get_canvas_item() -> Rid = Rid::Invalid, 2944877500;
    CanvasItem.get_canvas() -> Rid = Rid::Invalid, 2944877500;
    CanvasItem.is_visible() -> bool = false, 36873697;
    CanvasItem.is_y_sort_enabled() -> bool = false, 36873697;
    CanvasItem.get_use_parent_material() -> bool = false, 36873697;
    CanvasItem.is_set_as_top_level() -> bool = false, 36873697;
    CanvasItem.get_z_index() -> i64 = 0_i64, 3905245786;
    CanvasItem.is_z_relative() -> bool = false, 36873697;
    Node3D.get_global_transform_interpolated() -> Transform3D = Transform3D::IDENTITY, 4183770049;
    Node3D.get_global_transform as global_transform_3d() -> Transform3D = Transform3D::IDENTITY, 3229777777;
    Node3D.is_visible as is_visible_3d() -> bool = false, 36873697;
    BaseMaterial3D.get_transparency as transparency_mode() -> i64 = 0_i64, 990903061;
    Node3D.get_world_3d() -> GDExtensionObjectPtr = std::ptr::null_mut(), 317588385;
    BaseMaterial3D.get_flag(flag: i64) -> bool = false, 1286410065;
    BaseMaterial3D.get_billboard_mode() -> i64 = 0_i64, 1283840139;
    BaseMaterial3D.is_grow_enabled() -> bool = false, 36873697;
    Node3D.get_global_position() -> Vector3 = Vector3::ZERO, 3360562783;
    VisualInstance3D.get_instance() -> Rid = Rid::Invalid, 2944877500;
    VisualInstance3D.get_aabb() -> Aabb = Aabb::default(), 1068685055;
    GeometryInstance3D.get_material_overlay() -> GDExtensionObjectPtr = std::ptr::null_mut(), 5934680;
    GeometryInstance3D.get_transparency() -> f64 = 0.0_f64, 1740695150;
    MeshInstance3D.get_surface_override_material_count() -> i64 = 0_i64, 3905245786;
    MeshInstance3D.get_active_material(surface: i64) -> GDExtensionObjectPtr = std::ptr::null_mut(), 2897466400;
    RenderingServer.free_rid(rid: Rid), 2722037293;
    RenderingServer.instance_set_transform(instance: Rid, transform: Transform3D), 3935195649;
    RenderingServer.instance_geometry_set_material_overlay(instance: Rid, material: Rid), 395945892;
    RenderingServer.canvas_item_set_modulate(item: Rid, color: Color), 2948539648;
    RenderingServer.canvas_item_set_visible(item: Rid, visible: bool), 1265174801;
    RenderingServer.canvas_item_set_z_index(item: Rid, z_index: i64), 3411492887;
    RenderingServer.canvas_item_set_z_as_relative_to_parent(item: Rid, enabled: bool), 1265174801;
    RenderingServer.canvas_item_set_draw_index(item: Rid, index: i64), 3411492887;
    RenderingServer.canvas_item_set_light_mask(item: Rid, mask: i64), 3411492887;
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

pub fn current_scene(tree: &Gd<SceneTree>) -> Option<Gd<Node>> {
    // SAFETY: that is what the method returns.
    unsafe { adopt(get_current_scene(tree)) }
}

pub fn camera_3d(viewport: &Gd<Viewport>) -> Option<Gd<Camera3D>> {
    // SAFETY: that is what the method returns.
    unsafe { adopt(get_camera_3d(viewport)) }
}

pub fn child(node: &Gd<Node>, index: i64) -> Option<Gd<Node>> {
    // SAFETY: that is what the method returns.
    unsafe { adopt(get_child(node, index, true)) }
}

/// Gives back the reference of a resource that a method has just returned, and leaves its address.
///
/// # Safety
/// `resource` is null, or such a resource.
unsafe fn release(resource: GDExtensionObjectPtr) -> usize {
    let mut is_last = false;
    if !resource.is_null() {
        call!(at resource, RefCounted.unreference, 2240911060, [], &raw mut is_last);
    }
    if is_last {
        // SAFETY: nothing else holds it.
        unsafe { interface_fn!(object_destroy)(resource) };
    }
    resource.addr()
}

/// What tells a mesh's first material and its overlay from others, while they last.
pub fn material_addresses(mesh: &Gd<MeshInstance3D>) -> [usize; 2] {
    // SAFETY: both methods return a resource.
    [get_active_material(mesh, 0), get_material_overlay(mesh)].map(|it| unsafe { release(it) })
}

pub fn scenario(node: &Gd<Node3D>) -> Rid {
    let (world, mut scenario) = (get_world_3d(node), Rid::Invalid);
    if !world.is_null() {
        call!(at world, World3D.get_scenario, 2944877500, [], &raw mut scenario);
    }
    // SAFETY: a world is a resource.
    unsafe { release(world) };
    scenario
}

pub fn material(item: &Gd<CanvasItem>) -> Option<Gd<Material>> {
    // SAFETY: that is what the method returns.
    unsafe { adopt(get_material(item)) }
}

pub fn texture(sprite: &Gd<Sprite2D>) -> Option<Gd<Texture2D>> {
    // SAFETY: that is what the method returns.
    unsafe { adopt(get_texture(sprite)) }
}

pub fn material_overlay(node: &Gd<GeometryInstance3D>) -> Option<Gd<Material>> {
    // SAFETY: that is what the method returns.
    unsafe { adopt(get_material_overlay(node)) }
}

pub fn active_material(mesh: &Gd<MeshInstance3D>, surface: i64) -> Option<Gd<Material>> {
    // SAFETY: that is what the method returns.
    unsafe { adopt(get_active_material(mesh, surface)) }
}

pub fn add_primitive(
    server: &Gd<RenderingServer>,
    item: Rid,
    [points, uvs]: [&PackedVector2Array; 2],
    colors: &PackedColorArray,
    texture: Rid,
) {
    call!(
        RenderingServer.canvas_item_add_primitive,
        3731601077,
        server,
        [
            (&raw const item),
            points.sys(),
            colors.sys(),
            uvs.sys(),
            (&raw const texture)
        ],
        NO_RESULT
    );
}

/// Puts what a line meets in `hit`.
pub fn cast_2d(
    state: &Gd<PhysicsDirectSpaceState2D>,
    ray: &Gd<PhysicsRayQueryParameters2D>,
    [from, to]: [Vector2; 2],
    hit: &mut VarDictionary,
) {
    let query = ray.obj_sys();
    call!(
        PhysicsRayQueryParameters2D.set_from,
        743155724,
        ray,
        [(&raw const from)],
        NO_RESULT
    );
    call!(
        PhysicsRayQueryParameters2D.set_to,
        743155724,
        ray,
        [(&raw const to)],
        NO_RESULT
    );
    call!(
        PhysicsDirectSpaceState2D.intersect_ray,
        1590275562,
        state,
        [(&raw const query)],
        hit.sys_mut()
    );
}

/// As `cast_2d`.
pub fn cast_3d(
    state: &Gd<PhysicsDirectSpaceState3D>,
    ray: &Gd<PhysicsRayQueryParameters3D>,
    [from, to]: [Vector3; 2],
    hit: &mut VarDictionary,
) {
    let query = ray.obj_sys();
    call!(
        PhysicsRayQueryParameters3D.set_from,
        3460891852,
        ray,
        [(&raw const from)],
        NO_RESULT
    );
    call!(
        PhysicsRayQueryParameters3D.set_to,
        3460891852,
        ray,
        [(&raw const to)],
        NO_RESULT
    );
    call!(
        PhysicsDirectSpaceState3D.intersect_ray,
        3957970750,
        state,
        [(&raw const query)],
        hit.sys_mut()
    );
}

/// A dictionary's value, which is nil if it has none.
pub fn entry<'a>(dictionary: &'a mut VarDictionary, key: &Variant) -> &'a Variant {
    // SAFETY: Godot gives the place of a variant, which stays put while the dictionary is not changed.
    unsafe {
        &*interface_fn!(dictionary_operator_index)(dictionary.sys_mut(), key.var_sys()).cast()
    }
}

/// One of the engine's singletons, which the bindings would look up by its name each time.
macro_rules! singleton {
    ($class:ty) => {{
        use std::{cell::OnceCell, mem::ManuallyDrop};
        thread_local!(static KEPT: OnceCell<ManuallyDrop<Gd<$class>>> = const { OnceCell::new() });
        let find = || ManuallyDrop::new(<$class>::singleton());
        // SAFETY: it lasts as long as the engine, and counts no references, so a handle owns nothing.
        KEPT.with(|it| unsafe { std::ptr::read(&**it.get_or_init(find)) })
    }};
}
pub(crate) use singleton;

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

/// A node as another of its classes. A cast would ask Godot, as debug builds do here.
///
/// # Safety
/// It is a `U`.
#[inline]
pub unsafe fn retyped<T: Inherits<Node>, U: Inherits<Node> + Bounds<Declarer = DeclEngine>>(
    node: &Gd<T>,
) -> Gd<U> {
    if cfg!(debug_assertions) {
        return Gd::from_instance_id(node.instance_id_unchecked());
    }
    // SAFETY: every handle starts with an address and an id, and one of an engine class has no more.
    unsafe { std::mem::transmute_copy(node) }
}

/// The node with this id, unless it has been freed.
///
/// # Safety
/// The id is a node's.
#[inline]
pub unsafe fn node(id: InstanceId) -> Option<Gd<Node>> {
    // SAFETY: Godot gives null for one that is gone.
    unsafe {
        adopt(interface_fn!(object_get_instance_from_id)(
            id.to_i64().cast_unsigned(),
        ))
    }
}
