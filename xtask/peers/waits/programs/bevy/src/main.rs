use bevy::prelude::*;

fn setup(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    let gold = materials.add(Color::srgb(1.0, 0.8, 0.0));
    commands.spawn(Camera2d);
    commands.spawn((Mesh2d(meshes.add(Circle::new(32.0))), MeshMaterial2d(gold)));
    commands.spawn((Text2d::new("Move me"), Transform::from_xyz(-560.0, 330.0, 0.0)));
}

fn steer(
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
    mut ball: Single<&mut Transform, With<Mesh2d>>,
) {
    let axis = |less: KeyCode, more: KeyCode| {
        f32::from(keys.pressed(more)) - f32::from(keys.pressed(less))
    };
    let x = axis(KeyCode::ArrowLeft, KeyCode::ArrowRight);
    let y = axis(KeyCode::ArrowDown, KeyCode::ArrowUp);
    ball.translation += Vec3::new(x, y, 0.0) * 400.0 * time.delta_secs();
}

fn main() {
    App::new()
        .add_plugins(DefaultPlugins)
        .add_systems(Startup, setup)
        .add_systems(Update, steer)
        .run();
}
