use std::f32::consts::FRAC_PI_2;

use engine_core::{Color, Rng};
use engine_render::backend::SoftwareBackend;
use engine_render::prelude::*;
use engine_resource::Handle;
use engine_spatial::{IRect, Rect};
use engine_sprite::{Camera, Image};
use glam::{Vec2, uvec2, vec2};

use crate::support::*;

const BLACK: [u8; 4] = [0, 0, 0, 255];

#[test]
fn sprites_land_where_their_options_say() {
    let image = numbered(6, 4);
    // The image's pixel at a place counted from (left, top), and black around it.
    let at = |x: u32, y: u32, left: u32, top: u32, map: &dyn Fn(u32, u32) -> (u32, u32)| {
        let (x, y) =
            x.checked_sub(left).zip(y.checked_sub(top)).map_or((99, 99), |(x, y)| map(x, y));
        Some(image.pixel(x, y).unwrap_or(BLACK))
    };
    on_both(32, 32, |g| {
        let (hero, center) = (add(g, "hero", &image), vec2(16.0, 16.0));
        let plain = shot(g, |g| drop(g.sprite(hero, center)));
        check(&plain, 0, |x, y| at(x, y, 13, 14, &|x, y| (x, y)));

        let turned = shot(g, |g| drop(g.sprite(hero, center).top_left().rotation(FRAC_PI_2)));
        check(&turned, 1, |x, y| at(x, y, 12, 16, &|x, y| (y, 3_u32.wrapping_sub(x))));

        let large = shot(g, |g| {
            drop(g.sprite(hero, center).scale(3.0).origin(vec2(1.0, 2.0)).filter(Filter::Nearest))
        });
        check(&large, 0, |x, y| at(x, y, 13, 10, &|x, y| (x / 3, y / 3)));

        let part =
            shot(g, |g| drop(g.sprite(hero, center).source(IRect::new(2, 1, 40, 40)).top_left()));
        check(&part, 0, |x, y| at(x, y, 16, 16, &|x, y| (x + 2, y + 1)));

        for flags in 0..8 {
            let [across, down, diagonal] = [1, 2, 4].map(|bit| flags & bit != 0);
            let flipped = shot(g, |g| {
                g.sprite(hero, center)
                    .top_left()
                    .flip_x(across)
                    .flip_y(down)
                    .flip_diagonal(diagonal);
            });
            let (width, height): (u32, u32) = if diagonal { (4, 6) } else { (6, 4) };
            check(&flipped, 0, |x, y| {
                at(x, y, 16, 16, &|x, y| {
                    let x = if across { (width - 1).wrapping_sub(x) } else { x };
                    let y = if down { (height - 1).wrapping_sub(y) } else { y };
                    if diagonal { (y, x) } else { (x, y) }
                })
            });
        }

        // At a half pixel no column is doubled or lost, either way round.
        for flip in [false, true] {
            let half = shot(g, |g| {
                drop(g.sprite(hero, center + 0.5).flip_x(flip).filter(Filter::Nearest))
            });
            check(&half, 0, |x, y| {
                at(x, y, 13, 14, &|x, y| (if flip { 5_u32.wrapping_sub(x) } else { x }, y))
            });
        }

        let particle =
            Particle { position: center, size: vec2(6.0, 4.0), rotation: 0.0, color: Color::WHITE };
        assert!(shot(g, |g| drop(g.sprites(hero, [particle]))) == plain);
    });
}

#[test]
fn blending_and_filtering_match_the_formulas() {
    on_both(32, 8, |g| {
        let (under, texel, tint) =
            ([200.0, 100.0, 40.0], [60_u8, 180, 250, 128], Color::rgba(255, 128, 200, 204));
        let image = add(g, "glass", &Image::filled(32, 8, texel));
        for blend in [Blend::Alpha, Blend::Add, Blend::Multiply] {
            let picture = shot(g, |g| {
                g.clear(Color::rgb(200, 100, 40));
                g.sprite(image, Vec2::ZERO).top_left().tint(tint).blend(blend);
            });
            let alpha = 128.0 / 255.0 * 0.8;
            let [r, g, b] = [0, 1, 2].map(|i| {
                let over = f32::from(texel[i]) * f32::from(tint.to_array()[i]) / 255.0;
                let result = match blend {
                    Blend::Alpha => over * alpha + under[i] * (1.0 - alpha),
                    Blend::Add => under[i] + over * alpha,
                    _ => under[i] * (over / 255.0 * alpha + 1.0 - alpha),
                };
                result.round() as u8
            });
            check(&picture, 1, |_, _| Some([r, g, b, 255]));
        }

        let ramp = add(g, "ramp", &Image::from_fn(2, 1, |x, _| [x as u8 * 240, 0, 0, 255]));
        let picture =
            shot(g, |g| drop(g.sprite(ramp, Vec2::ZERO).top_left().size(vec2(32.0, 8.0))));
        check(&picture, 1, |x, _| {
            Some([
                (((x as f32 + 0.5) / 16.0 - 0.5).clamp(0.0, 1.0) * 240.0).round() as u8,
                0,
                0,
                255,
            ])
        });

        // The colour of transparent pixels leaves no dark fringe.
        let edge = add(g, "edge", &Image::from_fn(2, 1, |x, _| [x as u8 * 255; 4]));
        let picture = shot(g, |g| {
            g.clear(Color::WHITE);
            g.sprite(edge, Vec2::ZERO).top_left().size(vec2(32.0, 8.0));
        });
        check(&picture, 1, |_, _| Some([255; 4]));

        let grey = Color::rgb(128, 128, 128);
        let tile = add(g, "grey", &Image::filled(4, 8, grey.to_array()));
        let picture = shot(g, |g| {
            g.clear(grey);
            g.rect(Rect::new(4.0, 0.0, 28.0, 8.0), Color::RED);
            g.sprite(tile, vec2(4.0, 0.0)).top_left();
            g.tiled(tile, Rect::new(8.0, 0.0, 10.0, 8.0));
            g.cached("tile", 0, vec2(18.0, 0.0), |g| drop(g.sprite(tile, Vec2::ZERO).top_left()));
            g.rect(Rect::new(22.0, 0.0, 10.0, 8.0), grey);
        });
        check(&picture, 0, |_, _| Some(grey.to_array()));
    });
}

#[test]
fn tiles_neither_bleed_nor_leave_seams() {
    on_both(24, 16, |g| {
        let middle = IRect::new(8, 8, 8, 8);
        let color = |x, y| {
            if middle.contains(uvec2(x, y).as_ivec2()) { Color::GREEN } else { Color::MAGENTA }
                .to_array()
        };
        let sheet = add(g, "sheet", &Image::from_fn(24, 24, color));
        let [_, alone, _] = [("a", Color::MAGENTA), ("b", Color::GREEN), ("c", Color::MAGENTA)]
            .map(|(name, color)| add(g, name, &Image::filled(8, 8, color.to_array())));
        for filter in [Filter::Linear, Filter::Nearest] {
            for (zoom, rotation) in [(0.3, 0.0), (1.0, 0.0), (3.33, 0.0), (1.7, 0.6)] {
                for step in 0..16 {
                    let picture = shot(g, |g| {
                        g.clear(Color::RED);
                        g.set_filter(filter);
                        g.set_camera(
                            &Camera::new(Vec2::splat(step as f32 / 16.0))
                                .zoom(zoom)
                                .rotation(rotation),
                        );
                        for cell in IRect::new(-6, -4, 12, 8).cells() {
                            let tile = if step % 2 == cell.x & 1 {
                                (sheet, middle).into()
                            } else {
                                engine_render::Picture::from(alone)
                            };
                            g.sprite(tile, cell.as_vec2() * 8.0).top_left();
                        }
                    });
                    check(&picture, 0, |_, _| Some(Color::GREEN.to_array()));
                }
            }
        }
    });
}

#[test]
fn nine_slices_tiling_and_meshes_sample_the_right_texels() {
    let image = numbered(6, 6);
    on_both(24, 20, |g| {
        let skin = add(g, "skin", &image);
        g.set_default_filter(Filter::Nearest);
        let insets = Insets { left: 1, top: 2, right: 3, bottom: 2 };
        let picture =
            shot(g, |g| drop(g.nine_slice(skin, Rect::new(0.0, 0.0, 24.0, 20.0), insets)));
        let column = |x: u32| {
            if x < 1 {
                x
            } else if x < 21 {
                1 + (x - 1) / 10
            } else {
                x - 18
            }
        };
        let row = |y: u32| {
            if y < 2 {
                y
            } else if y < 18 {
                2 + (y - 2) / 8
            } else {
                y - 14
            }
        };
        check(&picture, 0, |x, y| image.pixel(column(x), row(y)));

        let picture = shot(g, |g| {
            drop(
                g.tiled(skin, Rect::new(2.0, 1.0, 1e7, 15.0)).scale(2.0).scroll(vec2(-3.0, 1205.0)),
            )
        });
        check(&picture, 0, |x, y| {
            if x < 2 || !(1..16).contains(&y) {
                Some(BLACK)
            } else {
                image.pixel((x + 7) / 2 % 6, (y + 1204) / 2 % 6)
            }
        });

        let corners = Rect::new(0.0, 0.0, 1.0, 1.0).corners();
        let textured = corners.map(|uv| MeshVertex::textured(uv * vec2(24.0, 18.0), uv));
        let picture =
            shot(g, |g| drop(g.mesh(&textured, &[0, 1, 2, 0, 2, 3, 0, 1, 99, 2]).image(skin)));
        check(&picture, 0, |x, y| Some(image.pixel(x / 4, y / 3).unwrap_or(BLACK)));

        let colored = corners.map(|uv| {
            MeshVertex::colored(
                uv * vec2(24.0, 20.0),
                Color::rgb(uv.x as u8 * 240, uv.y as u8 * 200, 9),
            )
        });
        let picture = shot(g, |g| drop(g.mesh(&colored, &[0, 1, 2, 0, 2, 3])));
        check(&picture, 1, |x, y| Some([x as u8 * 10 + 5, y as u8 * 10 + 5, 9, 255]));
    });
}

#[test]
fn many_sprites_of_many_images_and_shapes_between_them_share_a_draw_call() {
    let mut g = Renderer::software(uvec2(64, 64));
    let images: Vec<_> =
        (0..50).map(|index| add(&mut g, &format!("{index}"), &numbered(16, 9 + index))).collect();
    g.begin_frame();
    for index in 0..100_000 {
        g.sprite(images[index % 50], Vec2::ZERO).blend([Blend::Alpha, Blend::Add][index % 2]);
    }
    g.end_frame().unwrap();
    assert_eq!(g.stats().draw_calls, 1);

    g.begin_frame();
    for (index, image) in images.iter().enumerate() {
        g.circle(Vec2::ZERO, 5.0, Color::RED).layer(index as i32 % 3);
        g.sprite(*image, Vec2::ZERO).sort_y(-(index as f32));
    }
    g.end_frame().unwrap();
    assert_eq!(g.stats().draw_calls, 1);
}

#[test]
fn one_shape_does_not_turn_a_crowd_of_sorted_sprites_into_triangles() {
    let mut g = Renderer::software(uvec2(64, 64));
    let image = add(&mut g, "one", &numbered(16, 9));
    let mut uploaded = |with_shape: bool| {
        g.begin_frame();
        if with_shape {
            g.circle(Vec2::ZERO, 5.0, Color::RED).layer(-1);
        }
        (0..10_000).for_each(|index| drop(g.sprite(image, Vec2::ZERO).sort_y(-(index as f32))));
        g.end_frame().unwrap();
        g.stats().uploaded_bytes
    };
    // The first frame uploads the image too.
    let [_, alone, after_a_shape] = [false, false, true].map(&mut uploaded);
    assert!(after_a_shape < alone * 11 / 10, "{after_a_shape} against {alone}");
}

#[test]
fn images_come_change_and_go_without_disturbing_others() {
    on_both(8, 1, |g| {
        let mut rng = Rng::new(3);
        let mut colors = [None; 8];
        for round in 0..40_u8 {
            let index = rng.range(0..8_usize);
            let side = *rng.pick(&[1, 7, 60, 1100]).unwrap();
            colors[index] = rng.chance(0.7).then_some([round * 6, index as u8, 77, 255]);
            match colors[index] {
                Some(color) => drop(add(g, &index.to_string(), &Image::filled(side, 5, color))),
                None => g.remove_image(Handle::of(index.to_string().as_str())),
            }
            let picture = shot(g, |g| {
                for x in 0..8 {
                    g.sprite(Handle::<Image>::of(x.to_string().as_str()), vec2(x as f32, 0.0))
                        .top_left()
                        .size(Vec2::ONE);
                }
            });
            check(&picture, 0, |x, _| Some(colors[x as usize].unwrap_or(BLACK)));
        }
        (0..8).for_each(|index| g.remove_image(Handle::of(index.to_string().as_str())));
        shot(g, |_| {});
        assert_eq!(g.stats().textures, 0);
    });
}

/// Long runs of upright squares take a path of their own on both back ends.
#[test]
fn a_crowd_of_sprites_looks_like_its_members_drawn_apart() {
    let pictures = on_both(96, 80, |g| {
        let image = add(g, "dot", &numbered(8, 8));
        [Filter::Linear, Filter::Nearest].map(|filter| {
            let [crowd, apart] = [false, true].map(|apart| {
                let mut rng = Rng::new(2);
                shot(g, |g| {
                    for index in 0..100 {
                        let size =
                            Vec2::splat(if index % 3 == 0 { 8.0 } else { 1.0 + rng.f32() * 24.0 });
                        g.scope(|g| {
                            g.set_filter(filter);
                            if apart && index % 2 == 0 {
                                // A clip that cuts no pixel still starts a draw call.
                                g.clip(Rect::new(0.1, 0.0, 500.0, 500.0));
                            }
                            g.sprite(image, vec2(rng.f32(), rng.f32()) * 110.0 - 10.0)
                                .size(size * vec2(1.0, if index % 7 == 0 { 1.2 } else { 1.0 }))
                                .flip_x(index % 4 == 0)
                                .flip_y(index % 5 == 0)
                                .opacity(0.8);
                        });
                    }
                })
            });
            assert_eq!(g.stats().draw_calls, 100);
            check_agreement(&[crowd.clone(), apart]);
            crowd
        })
    });
    (0..2).for_each(|filter| {
        check_agreement(&pictures.iter().map(|it| it[filter].clone()).collect::<Vec<_>>())
    });
}

/// Some of everything, at awkward places.
fn busy_scene(g: &mut Renderer) -> Image {
    let soft =
        Image::from_fn(16, 16, |x, y| [x as u8 * 16, y as u8 * 16, 200, 255 - (x + y) as u8 * 6]);
    let (soft, mut rng) = (add(g, "soft", &soft), Rng::new(7));
    shot(g, |g| {
        g.clear(Color::hex(0x203040));
        g.set_camera(&Camera::new(vec2(80.3, 70.9)).zoom(1.13).rotation(0.2));
        for index in 0..140 {
            let (at, to) = (vec2(rng.f32(), rng.f32()) * 160.0, vec2(rng.f32(), rng.f32()) * 160.0);
            let color = Color::hex(rng.u32() >> 8).with_alpha(0.4 + rng.f32());
            g.set_blend([Blend::Alpha, Blend::Alpha, Blend::Add, Blend::Multiply][index % 4]);
            match index % 7 {
                0 => drop(g.circle(at, rng.f32() * 14.0, color)),
                1 => drop(g.line(at, to, rng.f32() * 3.0, color)),
                2 => drop(
                    g.rect(Rect::from_center(at, to / 4.0), color)
                        .rounded(5.0)
                        .gradient(Color::GOLD),
                ),
                3 => drop(g.arc(at, 12.0, 0.0..rng.f32() * 6.0, 2.0, color)),
                4 => drop(g.sprite(soft, at).rotation(rng.f32() * 6.0).filter(Filter::Nearest)),
                _ => drop(
                    g.sprite(soft, at).scale(0.5 + rng.f32() * 2.0).rotation(rng.f32()).tint(color),
                ),
            }
        }
        g.lights(Color::GRAY, |lights| {
            lights.point(vec2(60.0, 60.0), 90.0, Color::ORANGE);
            lights.block_rect(Rect::new(80.0, 50.0, 10.0, 25.0));
        });
    })
}

#[test]
fn the_back_ends_agree_and_threads_change_nothing() {
    let pictures = on_both(160, 140, busy_scene);
    check_agreement(&pictures);
    for threads in [1, 5] {
        let mut g =
            Renderer::new(Box::new(SoftwareBackend::with_threads(threads)), uvec2(160, 140));
        assert!(busy_scene(&mut g) == pictures[0]);
    }
}

#[test]
fn an_image_over_the_largest_texture_is_named_with_the_limit_and_the_largest_is_drawn() {
    on_both(4, 1, |g| {
        let limit = g.max_texture_size();
        let error = g.set_image(Handle::of("wide"), &Image::new(limit + 1, 1)).unwrap_err();
        let words = [format!("{}x1", limit + 1), limit.to_string(), g.backend().to_owned()];
        assert!(words.iter().all(|word| error.to_string().contains(word)), "{error}");

        let widest = add(g, "widest", &Image::filled(limit, 1, Color::GREEN.to_array()));
        let far_end = vec2(4.0 - limit as f32, 0.0);
        let picture = shot(g, |g| drop(g.sprite(widest, far_end).top_left()));
        check(&picture, 0, |_, _| Some(Color::GREEN.to_array()));
    });
}
