use engine_core::{codec, digest, prelude::*};

#[test]
fn the_generator_is_xoshiro256_plus_plus() {
    // From the state [1, 2, 3, 4], worked through the published recurrence.
    let mut rng: Rng = serde_json::from_str("[1, 2, 3, 4]").unwrap();
    assert_eq!([rng.u64(), rng.u64(), rng.u64()], [41_943_041, 58_720_359, 3_588_806_011_781_223]);
}

#[test]
fn streams_do_not_disturb_each_other() {
    let (mut quiet, mut busy) = (Random::new(7), Random::new(7));
    let other = busy.stream("other").u64();
    let loot = quiet.stream("loot").u64();
    assert_eq!(loot, busy.stream("loot").u64());
    assert!(loot != other && loot != Random::new(8).stream("loot").u64());
}

#[test]
fn ranges_are_covered_evenly_and_never_left() {
    let (mut rng, mut seen) = (Rng::new(1), [0; 6]);
    for _ in 0..60_000 {
        seen[(rng.range(-3..=2) + 3) as usize] += 1;
        assert!((1e7..1e7 + 1.0).contains(&rng.range(1e7..1e7 + 1.0)));
    }
    assert!(seen.iter().all(|count| (9_600..10_400).contains(count)), "{seen:?}");
    assert_eq!((rng.range(5..5), rng.pick::<u8>(&[])), (5, None));
    assert_ne!(rng.range(0..=u64::MAX), rng.range(0..=u64::MAX));
    assert_eq!(rng.uuid().get_version_num(), 4);
    assert_ne!(Rng::from_entropy().uuid(), Rng::from_entropy().uuid());
}

#[test]
fn the_ring_overwrites_its_oldest_item_without_allocating() {
    let mut ring = RingBuffer::new(3);
    let before = engine_core::allocations();
    assert_eq!([1, 2, 3, 4, 5].map(|item| ring.push(item)), [None, None, None, Some(1), Some(2)]);
    assert_eq!(engine_core::allocations(), before);
    assert!(ring.iter().eq(&[3, 4, 5]));
    assert_eq!(RingBuffer::new(0).push(1), Some(1));
}

#[test]
fn digests_tell_near_values_apart() {
    assert_ne!(digest(&vec![vec![1], vec![2]]), digest(&vec![vec![1, 2], vec![]]));
    assert_ne!(digest(&("ab", "")), digest(&("a", "b")));
    assert_ne!(digest(&(Some(0), None::<u8>)), digest(&(None::<u8>, Some(0))));
    assert_ne!(digest(&(-1.0, -1.0)), digest(&(1.0, 1.0)));
    assert_eq!(digest(&f32::NAN), digest(&-f32::NAN));
    assert_eq!(digest(&(0.0_f32, 0.0_f64)), digest(&(-0.0_f32, -0.0_f64)));
}

#[test]
fn colours_read_as_people_write_them() {
    let read = |text: &str| codec::from_yaml::<Color>(text.as_bytes(), "theme.yaml");
    for text in ["'#ff8800'", "FF8800", "'#f80'", "ff8800ff"] {
        assert_eq!(read(text).unwrap(), Color::rgb(255, 136, 0));
    }
    let named = ["gold", "Sky", "' GREY '", "transparent"].map(|name| read(name).unwrap());
    assert_eq!(named, [Color::GOLD, Color::SKY, Color::GRAY, Color::TRANSPARENT]);
    assert!(read("golden").unwrap_err().to_string().contains("orange, gold"));
    assert_eq!(read("001122").unwrap(), Color::hex(0x001122));
    assert!(read("'#ff88'").unwrap_err().to_string().contains("#rrggbb"));
    let translucent = Color::GOLD.with_alpha(0.5);
    assert_eq!(
        read(&codec::to_yaml(&translucent).unwrap()).unwrap(),
        Color::rgba(255, 215, 0, 128)
    );
}
