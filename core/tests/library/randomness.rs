use tiltyard_core::prelude::*;

use crate::random::Random as Pcg;

/// Each outcome must come within five standard deviations of its share.
#[track_caller]
fn assert_even<T: Ord>(outcomes: usize, mut draw: impl FnMut(&mut Random) -> T) {
    const SHARE: usize = 2500;
    let (mut random, mut counts) = (Random::seeded(47), BTreeMap::new());
    for _ in 0..outcomes * SHARE {
        *counts.entry(draw(&mut random)).or_insert(0) += 1;
    }
    assert_eq!(counts.len(), outcomes);
    assert!(counts.values().all(|&count| SHARE.abs_diff(count) < 250));
}

/// The numbers were worked out from the definitions, in Python.
#[test]
fn a_seed_fixes_the_draws() {
    let mut random = Random::seeded(1);
    assert_eq!([random.bits(), random.bits()], [12120239713417281201, 9861924296701902397]);
    assert_eq!([(); 5].map(|()| random.range(-100..=100)), [-52, 56, -99, 56, 54]);
    let mut order = [0, 1, 2, 3, 4, 5, 6, 7];
    random.shuffle(&mut order);
    assert_eq!(order, [6, 2, 1, 0, 3, 4, 7, 5]);
}

#[test]
fn a_range_agrees_with_plain_division() {
    let mut inputs = Pcg::new(48);
    for seed in 0..20_000 {
        let (a, b) = (inputs.of_any_length(), inputs.of_any_length());
        let count = u128::from(a.abs_diff(b)) + 1;
        let mut twin = Random::seeded(seed);
        let mut products = std::iter::repeat_with(|| u128::from(twin.bits()) * count);
        let fair = products.find(|product| product % (1 << 64) >= (1 << 64) % count).unwrap();
        let expected = i128::from(a.min(b)) + (fair / (1 << 64)) as i128;
        assert_eq!(i128::from(Random::seeded(seed).range(a.min(b)..=a.max(b))), expected);
    }
}

#[test]
fn draws_are_spread_evenly() {
    assert_even(7, |random| random.range(-3..4));
    assert_even(256, |random| random.range(i8::MIN..=i8::MAX));
    assert_even(16, |random| random.range(i64::MIN..=i64::MAX) >> 60);
    assert_even(2, |random| random.range(u64::MAX - 1..=u64::MAX));
    // Without the refusals, one remainder would come twice as often as each other.
    assert_even(3, |random| random.range(0..3_u64 << 62) % 3);
    assert_even(10, |random| (random.fraction() * 10.0) as u8);
    assert_even(3, |random| random.choose(&[1, 2, 3]));
    assert_even(24, |random| {
        let mut order = [0, 1, 2, 3];
        random.shuffle(&mut order);
        order
    });
}

#[test]
fn fresh_generators_differ() {
    assert_ne!(Random::new().bits(), Random::new().bits());
}

#[test]
fn there_is_no_choice_among_nothing() {
    assert_eq!(Random::seeded(1).choose::<u8>(&[]), None);
}

#[test]
#[should_panic(expected = "the range is empty")]
fn an_empty_range_panics() {
    Random::seeded(1).range(5..5);
}
