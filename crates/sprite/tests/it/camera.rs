use std::f32::consts::FRAC_PI_2;

use engine_spatial::{IRect, Rect};
use engine_sprite::{Camera, Scaling, ScreenFit};
use glam::{Vec2, uvec2, vec2};
use proptest::prelude::*;

const SCREEN: Rect = Rect::new(0.0, 0.0, 800.0, 600.0);

#[test]
fn a_camera_pans_zooms_and_turns_about_the_centre_of_its_viewport() {
    let camera = Camera::new(vec2(100.0, 50.0)).zoom(2.0).viewport(Camera::RIGHT);
    assert_eq!(camera.world_to_screen(vec2(110.0, 50.0), SCREEN), vec2(620.0, 300.0));
    assert_eq!(camera.visible_world(SCREEN), Rect::new(0.0, -100.0, 200.0, 300.0));
    let turned = camera.rotation(FRAC_PI_2).world_to_screen(vec2(110.0, 50.0), SCREEN);
    assert!(turned.abs_diff_eq(vec2(600.0, 280.0), 1e-3), "{turned}");
}

#[test]
fn bounds_hold_the_view_or_centre_it() {
    let mut camera = Camera::new(vec2(-50.0, 900.0));
    camera.keep_inside(Rect::new(0.0, 0.0, 2000.0, 400.0), SCREEN);
    assert_eq!(camera.position, vec2(400.0, 200.0));
}

#[test]
fn a_zoom_of_zero_makes_no_nan() {
    for zoom in [0.0, f32::NAN, f32::INFINITY] {
        assert!(Camera::default().zoom(zoom).screen_to_world(Vec2::ONE, SCREEN).is_finite());
    }
}

#[test]
fn each_scaling_places_the_reference_as_it_says() {
    let fit = ScreenFit::new(Scaling::Fit, uvec2(1920, 1080), uvec2(960, 800));
    assert_eq!((fit.scale(), fit.viewport()), (0.5, IRect::new(0, 130, 960, 540)));
    assert_eq!(fit.window_to_screen(vec2(480.0, 400.0)), vec2(960.0, 540.0));

    let expand = ScreenFit::new(Scaling::Expand, uvec2(1920, 1080), uvec2(960, 800));
    assert_eq!(expand.visible(), Rect::new(0.0, -260.0, 1920.0, 1600.0));
    assert_eq!(expand.canvas_size(), uvec2(960, 800));

    let pixels = ScreenFit::new(Scaling::PixelPerfect, uvec2(320, 180), uvec2(1366, 768));
    assert_eq!((pixels.scale(), pixels.viewport()), (4.0, IRect::new(43, 24, 1280, 720)));
    assert_eq!(pixels.canvas_size(), uvec2(320, 180));
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn screen_and_world_are_inverses(
        x in -1e3f32..1e3, y in -1e3f32..1e3, zoom in 0.2f32..8.0, rotation in -7f32..7.0,
    ) {
        let mut camera = Camera::new(vec2(y, x)).zoom(zoom).rotation(rotation).viewport(Camera::TOP);
        let point = vec2(x, y);
        let world = camera.screen_to_world(point, SCREEN);
        prop_assert!(camera.world_to_screen(world, SCREEN).abs_diff_eq(point, 0.01));
        prop_assert!(camera.transform(SCREEN).transform_point2(world).abs_diff_eq(point, 0.01));
        camera.zoom_at(1.5, point, SCREEN);
        camera.pan(vec2(5.0, 0.0));
        prop_assert!(camera.screen_to_world(point + vec2(5.0, 0.0), SCREEN).abs_diff_eq(world, 0.01));
    }

    #[test]
    fn no_window_size_gives_nan_or_leaves_the_window(
        sizes in prop::array::uniform4(prop_oneof![0u32..3, 0u32..5000]),
    ) {
        let window = uvec2(sizes[0], sizes[1]);
        for scaling in [Scaling::Fit, Scaling::Expand, Scaling::PixelPerfect] {
            let fit = ScreenFit::new(scaling, uvec2(sizes[2], sizes[3]), window);
            prop_assert!(fit.scale() > 0.0 && fit.window_to_screen(Vec2::ONE).is_finite());
            prop_assert!(!fit.visible().is_empty() && fit.canvas_size().min_element() > 0);
            prop_assert!(fit.is_empty() || fit.viewport().max.as_uvec2().cmple(window).all());
        }
    }
}
