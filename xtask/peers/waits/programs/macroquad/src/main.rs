use macroquad::prelude::*;

#[macroquad::main("Hello")]
async fn main() {
    let mut position = vec2(400.0, 300.0);
    loop {
        let axis = |less: KeyCode, more: KeyCode| {
            f32::from(is_key_down(more)) - f32::from(is_key_down(less))
        };
        let direction = vec2(axis(KeyCode::Left, KeyCode::Right), axis(KeyCode::Up, KeyCode::Down));
        position += direction * 400.0 * get_frame_time();
        draw_circle(position.x, position.y, 32.0, GOLD);
        draw_text("Move me", 20.0, 40.0, 32.0, WHITE);
        next_frame().await;
    }
}
