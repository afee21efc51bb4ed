//! Draws the scenes, each through each of its cameras.

use engine_core::{Canvas, Cx, Owner};
use engine_ecs::{Entity, Transform, World, WorldCx};
use engine_render::Draw;
use engine_resource::ResourceCx;
use engine_scene::{Frozen, Map, OnScreen, Scene, SceneCx, Teleports, TrackingCamera};
use engine_spatial::Rect;
use engine_sprite::Camera;
use glam::Vec2;

use crate::{DrawMap, View, debug, lighting, sprites, words};

/// The layers between one scene and the next.
pub(crate) const SCENE_LAYERS: i32 = 1_000_000;
/// Added to the layer of what is on the screen.
const SCREEN_LAYER: i32 = 1000;
/// How far behind, or in front of, the entities a map's layers are.
const MAP_LAYER: i32 = 100;

/// Finds the scene that an entity is drawn with. Neighbours mostly share an owner.
pub(crate) struct Membership<'a> {
    cx: &'a Cx,
    world: &'a World,
    last: (Option<Owner>, Option<usize>),
}

impl<'a> Membership<'a> {
    pub(crate) fn new(cx: &'a Cx) -> Self {
        Self { cx, world: cx.world(), last: (None, Some(0)) }
    }

    /// Its depth in the stack, with 0 for one in no scene; nothing if its module is hidden.
    #[inline]
    pub(crate) fn of(&mut self, entity: Entity) -> Option<usize> {
        let (cx, owner) = (self.cx, self.world.owner(entity));
        if owner != self.last.0 {
            let depth = owner.map(Owner::module).map_or(Some(0), |module| {
                cx.is_shown(module).then(|| cx.scenes().depth_of(cx, module).unwrap_or(0))
            });
            self.last = (owner, depth);
        }
        self.last.1
    }
}

/// One scene through one camera, or its part on the screen.
pub(crate) struct Pass<'a> {
    pub(crate) cx: &'a Cx,
    pub(crate) view: &'a View,
    pub(crate) world: &'a World,
    pub(crate) visible: Rect,
    /// The seconds for which the scene has run.
    pub(crate) time: f64,
    depth: usize,
    on_screen: bool,
    alpha: f32,
    membership: Membership<'a>,
}

impl Pass<'_> {
    pub(crate) fn layer(&self, layer: i32) -> i32 {
        let base = self.depth as i32 * SCENE_LAYERS + if self.on_screen { SCREEN_LAYER } else { 0 };
        base + layer.clamp(-SCENE_LAYERS / 4, SCENE_LAYERS / 4)
    }

    pub(crate) fn holds(&mut self, entity: Entity) -> bool {
        self.membership.of(entity) == Some(self.depth)
    }

    /// False for what is far out of sight. In a large world that is most things, so it is quick.
    #[inline]
    pub(crate) fn may_show(&self, now: &Transform, radius: f32) -> bool {
        let spot = Rect::from_min_max(now.position, now.position);
        self.visible.expand(self.view.motion.farthest(now, radius)).touches(spot)
    }

    /// Where an entity is drawn, if it is in this pass.
    #[inline]
    pub(crate) fn place(&mut self, (entity, now, jumps, screen): Placed<'_>) -> Option<Transform> {
        (screen.is_some() == self.on_screen && self.holds(entity))
            .then(|| self.view.motion.between(entity, now, jumps, self.alpha))
    }
}

pub(crate) type Placed<'w> = (Entity, &'w Transform, Option<&'w Teleports>, Option<&'w OnScreen>);

/// The cameras of a scene, as they are drawn.
pub(crate) fn cameras<'a>(
    cx: &'a Cx,
    view: &'a View,
    depth: usize,
    screen: Rect,
) -> impl Iterator<Item = Camera> + 'a {
    let (world, mut membership) = (cx.world(), Membership::new(cx));
    let own =
        world.read::<(Entity, &Camera)>().filter(move |it| membership.of(it.0) == Some(depth));
    own.map(move |(entity, &(mut camera))| {
        let place = view.motion.of(world, entity, cx.alpha()).unwrap_or_default();
        camera.position += place.position;
        camera.rotation += place.rotation;
        if let Some(tracking) = world.get::<TrackingCamera>(entity) {
            if let Some(limits) = tracking.limits() {
                camera.keep_inside(limits, screen);
            }
            if !world.has::<Frozen>(entity) {
                let time = view.time_of(cx, depth);
                let wobble = Vec2::new((time * 71.0).sin() as f32, (time * 93.0).cos() as f32);
                camera.position += wobble * tracking.shake;
            }
        }
        camera
    })
}

pub(crate) fn draw_scenes(cx: &Cx, view: &View, g: &mut Canvas) {
    let (stack, screen) = (cx.scenes().stack(), g.screen_rect());
    for depth in 0..stack.len().max(1) {
        let scene = stack.get(depth);
        let is_loading = depth + 1 == stack.len() && cx.scenes().progress().is_some();
        if is_loading || scene.is_some_and(|scene| !cx.is_shown(scene.module())) {
            continue;
        }
        match scene.and_then(|scene| scene.scenery().background) {
            Some(color) if depth == 0 && color.a == u8::MAX => g.clear(color),
            Some(color) => {
                g.rect(screen, color).layer(depth as i32 * SCENE_LAYERS - SCENE_LAYERS / 2);
            }
            None => {}
        }
        let mut run = |camera: Option<Camera>, on_screen: bool| {
            g.scope(|g| {
                camera.iter().for_each(|camera| g.set_camera(camera));
                let mut pass = Pass {
                    cx,
                    view,
                    world: cx.world(),
                    visible: g.visible_rect(),
                    time: view.time_of(cx, depth),
                    depth,
                    on_screen,
                    alpha: cx.alpha(),
                    membership: Membership::new(cx),
                };
                draw_pass(&mut pass, scene, g);
            });
        };
        let mut own = cameras(cx, view, depth, screen);
        run(own.next(), false);
        own.for_each(|camera| run(Some(camera), false));
        if cx.world().count::<OnScreen>() > 0 {
            run(None, true);
        }
    }
}

fn draw_pass(pass: &mut Pass, scene: Option<&Scene>, g: &mut Canvas) {
    sprites::draw_backdrops(pass, g);
    draw_maps(pass, g);
    sprites::draw_panels(pass, g);
    sprites::draw_sprites(pass, g);
    words::draw(pass, g);
    let (effects, on_screen) = (&pass.view.effects, pass.on_screen);
    let homeless = effects.at((None, on_screen)).filter(|_| pass.depth == 0 && scene.is_some());
    for particles in effects.at((scene.map(Scene::module), on_screen)).chain(homeless) {
        g.set_layer(pass.layer(particles.effect().layer));
        particles.draw(g);
    }
    if !on_screen {
        if let Some(lighting) = scene.and_then(|scene| scene.scenery().lighting) {
            lighting::draw(pass, lighting, g);
        }
        if pass.view.is_debugging() {
            g.set_layer(pass.layer(SCREEN_LAYER - 1));
            debug::draw(pass, g);
        }
    }
}

fn draw_maps(pass: &mut Pass, g: &mut Canvas) {
    for (placed, shown) in pass.world.read::<(Placed, &Map)>() {
        let (Some(place), Some(map)) = (pass.place(placed), pass.cx.assets().get(shown.map)) else {
            continue;
        };
        for (index, layer) in map.layers().iter().enumerate().filter(|(_, layer)| layer.visible) {
            let sorted = layer.properties.flag("sort_y");
            let usual = if sorted {
                0
            } else if index < shown.front {
                -MAP_LAYER
            } else {
                MAP_LAYER
            };
            let own = layer.properties.int("layer").and_then(|it| i32::try_from(it).ok());
            g.tilemap(map)
                .at(place.position)
                .time(pass.time)
                .edits(&shown.edits)
                .layers(index..index + 1)
                .layer(pass.layer(own.unwrap_or(usual)))
                .sorted(sorted)
                .objects(|object| shown.spawned.iter().all(|class| **class != object.class));
        }
    }
}
