;; Medusae swim at the nearest ship in strokes, and shed a ring of stings with every other one.
;; Shot down, one bursts into three polyps, which swim the same way but faster.
(module
  (import "game" "spawn" (func $spawn (param i32 i32 f32 f32 i32 i32 i32) (result i64)))
  (import "game" "position" (func $position (param i64 i32) (result i32)))
  (import "game" "steer" (func $steer (param i64 f32 f32)))
  (import "game" "pose" (func $pose (param i64 i32)))
  (import "game" "fire" (func $fire (param f32 f32 f32 f32)))
  (import "game" "aim" (func $aim (param f32 f32 i32)))
  (import "game" "direction" (func $direction (param f32 i32)))
  (import "game" "random" (func $random (result f32)))
  (import "game" "announce" (func $announce (param i32 i32)))

  ;;   0  the names of the two sheets
  ;;  16  x and y of the swimmer at hand
  ;;  24  x and y of a direction
  ;;  32  sixteen swimmers of 24 bytes, up to 416:
  ;;        +0 its entity, or 0   +8 its age   +12 ticks in a stroke   +16 x and y of its heading
  (memory 1)
  (data (i32.const 0) "medusa")
  (data (i32.const 8) "polyp")

  (global $MEDUSA_STROKE i32 (i32.const 80))
  (global $POLYP_STROKE i32 (i32.const 40))

  ;; Ticks until the next medusa; 0 while the boss is here.
  (global $wait (mut i32) (i32.const 0))
  (global $announced (mut i32) (i32.const 0))

  (func (export "on_stage") (param $number i32)
    (global.set $wait (i32.const 330))
    (global.set $announced (i32.const 0)))

  (func (export "on_boss")
    (global.set $wait (i32.const 0)))

  (func (export "tick") (local $swimmer i32)
    (call $count_down)
    (local.set $swimmer (i32.const 32))
    (loop $each
      (if (call $position (i64.load (local.get $swimmer)) (i32.const 16))
        (then (call $swim (local.get $swimmer)))
        (else (call $forget (local.get $swimmer))))
      (local.set $swimmer (i32.add (local.get $swimmer) (i32.const 24)))
      (br_if $each (i32.lt_u (local.get $swimmer) (i32.const 416)))))

  (func (export "on_downed") (param $entity i64) (param $x f32) (param $y f32) (local $swimmer i32)
    (local.set $swimmer (call $find (local.get $entity)))
    (if (i32.eqz (local.get $swimmer)) (then (return)))
    (if (i32.eq (i32.load offset=12 (local.get $swimmer)) (global.get $MEDUSA_STROKE))
      (then
        (call $add_polyp (local.get $x) (local.get $y) (f32.const -1.3))
        (call $add_polyp (local.get $x) (local.get $y) (f32.const 0))
        (call $add_polyp (local.get $x) (local.get $y) (f32.const 1.3)))))

  ;; Only at the second call, since `on_downed` comes after `tick` and must still find it.
  (func $forget (param $swimmer i32)
    (if (i32.lt_s (i32.load offset=8 (local.get $swimmer)) (i32.const 0))
      (then (i64.store (local.get $swimmer) (i64.const 0))))
    (i32.store offset=8 (local.get $swimmer) (i32.const -1)))

  (func $count_down
    (if (i32.eqz (global.get $wait)) (then (return)))
    (global.set $wait (i32.sub (global.get $wait) (i32.const 1)))
    (if (global.get $wait) (then (return)))
    (global.set $wait (i32.const 420))
    (if (i32.eqz (global.get $announced)) (then (call $announce (i32.const 0) (i32.const 6))))
    (global.set $announced (i32.const 1))
    (call $add_medusa (f32.add (f32.const 60) (f32.mul (call $random) (f32.const 150)))))

  ;; The swimmer with this entity, or 0. The entity 0 finds a free one.
  (func $find (param $entity i64) (result i32) (local $swimmer i32)
    (local.set $swimmer (i32.const 32))
    (loop $each
      (if (i64.eq (i64.load (local.get $swimmer)) (local.get $entity))
        (then (return (local.get $swimmer))))
      (local.set $swimmer (i32.add (local.get $swimmer) (i32.const 24)))
      (br_if $each (i32.lt_u (local.get $swimmer) (i32.const 416))))
    (i32.const 0))

  (func $add_medusa (param $y f32) (local $swimmer i32)
    (local.set $swimmer (call $find (i64.const 0)))
    (if (i32.eqz (local.get $swimmer)) (then (return)))
    ;; The sheet, the place, and then radius, health and points.
    (i64.store (local.get $swimmer)
      (call $spawn (i32.const 0) (i32.const 6) (f32.const 504) (local.get $y)
        (i32.const 12) (i32.const 14) (i32.const 600)))
    (i32.store offset=8 (local.get $swimmer) (i32.const 0))
    (i32.store offset=12 (local.get $swimmer) (global.get $MEDUSA_STROKE)))

  ;; Born just after a stroke has begun, so that it flies outwards before it turns to hunt.
  (func $add_polyp (param $x f32) (param $y f32) (param $angle f32) (local $swimmer i32)
    (local.set $swimmer (call $find (i64.const 0)))
    (if (i32.eqz (local.get $swimmer)) (then (return)))
    (i64.store (local.get $swimmer)
      (call $spawn (i32.const 8) (i32.const 5) (local.get $x) (local.get $y)
        (i32.const 6) (i32.const 1) (i32.const 120)))
    (i32.store offset=8 (local.get $swimmer) (i32.const 1))
    (i32.store offset=12 (local.get $swimmer) (global.get $POLYP_STROKE))
    (call $direction (local.get $angle) (i32.add (local.get $swimmer) (i32.const 16))))

  (func $swim (param $swimmer i32)
    (local $age i32) (local $stroke i32) (local $beat i32) (local $left f32) (local $speed f32)
    (local.set $age (i32.load offset=8 (local.get $swimmer)))
    (local.set $stroke (i32.load offset=12 (local.get $swimmer)))
    (local.set $beat (i32.rem_u (local.get $age) (local.get $stroke)))
    (i32.store offset=8 (local.get $swimmer) (i32.add (local.get $age) (i32.const 1)))

    (if (i32.eqz (local.get $beat))
      (then
        (call $aim (f32.load (i32.const 16)) (f32.load (i32.const 20))
          (i32.add (local.get $swimmer) (i32.const 16)))
        ;; It never turns back, so a ship can let it pass.
        (f32.store offset=16 (local.get $swimmer)
          (f32.min (f32.load offset=16 (local.get $swimmer)) (f32.const -0.5)))))
    (if (i32.and
          (i32.eq (local.get $stroke) (global.get $MEDUSA_STROKE))
          (i32.eq (i32.rem_u (local.get $age) (i32.const 160)) (i32.const 80)))
      (then (call $sting)))

    ;; A push that dies away: 12,000 / stroke pixels a second, times the square of what is left.
    (local.set $left
      (f32.div (f32.convert_i32_u (i32.sub (local.get $stroke) (local.get $beat)))
        (f32.convert_i32_u (local.get $stroke))))
    (local.set $speed
      (f32.mul (f32.mul (local.get $left) (local.get $left))
        (f32.div (f32.const 12000) (f32.convert_i32_u (local.get $stroke)))))
    (call $steer (i64.load (local.get $swimmer))
      (f32.mul (f32.load offset=16 (local.get $swimmer)) (local.get $speed))
      (f32.mul (f32.load offset=20 (local.get $swimmer)) (local.get $speed)))
    (call $pose (i64.load (local.get $swimmer))
      (i32.div_u (i32.mul (local.get $beat) (i32.const 4)) (local.get $stroke))))

  ;; Eight slow shots, in a ring that is turned by chance.
  (func $sting (local $angle f32) (local $count i32)
    (local.set $angle (call $random))
    (loop $each
      (call $direction (local.get $angle) (i32.const 24))
      (call $fire (f32.load (i32.const 16)) (f32.load (i32.const 20))
        (f32.mul (f32.load (i32.const 24)) (f32.const 48))
        (f32.mul (f32.load (i32.const 28)) (f32.const 48)))
      (local.set $angle (f32.add (local.get $angle) (f32.const 0.785398)))
      (local.set $count (i32.add (local.get $count) (i32.const 1)))
      (br_if $each (i32.lt_u (local.get $count) (i32.const 8))))))
