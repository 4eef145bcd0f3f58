use tiltyard_core::prelude::*;

use crate::random::Random;

const LENGTHS: [usize; 10] = [0, 1, 2, 63, 64, 65, 127, 128, 129, 330];

fn any_bits(random: &mut Random, length: usize) -> Vec<bool> {
    let rarity = [1, 2, 90][random.index(3)];
    (0..length).map(|_| random.below(rarity) == 0).collect()
}

#[track_caller]
fn assert_holds(bitset: &Bitset, bits: impl IntoIterator<Item = bool>) {
    let bits = Vec::from_iter(bits);
    let ones = Vec::from_iter((0..bits.len()).filter(|&position| bits[position]));
    assert_eq!(Vec::from_iter((0..bitset.len()).map(|position| bitset[position])), bits);
    assert_eq!(Vec::from_iter(bitset.ones()), ones);
    assert_eq!((bitset.count_ones(), bitset.any()), (ones.len(), !ones.is_empty()));
    assert_eq!(*bitset, Bitset::from_iter(bits));
}

#[test]
fn single_bits_agree_with_a_list() {
    let mut random = Random::new(44);
    for length in LENGTHS {
        let (mut bitset, mut bits) = (Bitset::new(length), vec![false; length]);
        for _ in 0..length {
            let (position, bit) = (random.index(length), random.below(2) == 0);
            if random.below(2) == 0 {
                bitset.set(position, bit);
                bits[position] = bit;
            } else {
                bitset.flip(position);
                bits[position] ^= true;
            }
            assert_holds(&bitset, bits.clone());
        }
        for bit in [true, false] {
            bitset.fill(bit);
            assert_holds(&bitset, vec![bit; length]);
        }
    }
}

#[test]
fn logic_agrees_with_a_list() {
    let mut random = Random::new(45);
    for length in LENGTHS.repeat(10) {
        let (a, b) = (any_bits(&mut random, length), any_bits(&mut random, length));
        let (left, right) = (Bitset::from_iter(a.clone()), Bitset::from_iter(b.clone()));
        let pairs = || a.iter().zip(&b);
        assert_holds(&(&left & &right), pairs().map(|(a, b)| a & b));
        assert_holds(&(&left | right.clone()), pairs().map(|(a, b)| a | b));
        assert_holds(&(left.clone() ^ &right), pairs().map(|(a, b)| a ^ b));
        assert_holds(&!&left, a.iter().map(|a| !a));
        assert_eq!(left.count_common(&right), pairs().filter(|&(a, b)| a & b).count());
    }
}

#[test]
fn shifts_and_searches_agree_with_a_list() {
    let mut random = Random::new(46);
    for length in LENGTHS.repeat(5) {
        let bits = any_bits(&mut random, length);
        let bitset = Bitset::from_iter(bits.clone());
        let is_one = |position: Option<usize>| position.is_some_and(|at| at < length && bits[at]);
        for distance in (0..length + 66).chain([usize::MAX]) {
            let (mut up, mut down) = (bitset.clone(), bitset.clone());
            up <<= distance;
            down >>= distance;
            assert_holds(&up, (0..length).map(|at| is_one(at.checked_sub(distance))));
            assert_holds(&down, (0..length).map(|at| is_one(at.checked_add(distance))));
            assert_eq!((bitset.clone() << distance, bitset.clone() >> distance), (up, down));

            let mut ones = (0..length).filter(|&at| bits[at]);
            assert_eq!(bitset.first_one_from(distance), ones.clone().find(|&at| at >= distance));
            assert_eq!(bitset.last_one_up_to(distance), ones.rfind(|&at| at <= distance));
        }
    }
}

#[test]
#[should_panic(expected = "there is no bit 10 in a bitset of 10")]
fn the_rest_of_the_last_word_is_out_of_bounds() {
    Bitset::new(10).set(10, true);
}

#[test]
#[should_panic(expected = "bitsets of 10 and 11 bits do not match")]
fn operators_refuse_different_lengths() {
    let _ = Bitset::new(10) | Bitset::new(11);
}
