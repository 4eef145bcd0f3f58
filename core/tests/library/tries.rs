use tiltyard_core::prelude::*;

use crate::random::Random;

fn count<T>(items: &[T], holds: impl Fn(&T) -> bool) -> usize {
    items.iter().filter(|item| holds(item)).count()
}

fn remove_one<T: PartialEq>(items: &mut Vec<T>, item: &T) -> bool {
    let index = items.iter().position(|held| held == item);
    index.map(|index| items.remove(index)).is_some()
}

#[test]
fn a_bit_trie_agrees_with_a_list() {
    let mut random = Random::new(42);
    for round in 0..300 {
        let draw = |random: &mut Random| match round % 3 {
            0 => random.below(16),
            1 => random.of_any_length() as u64,
            _ => 1 << random.below(64),
        };
        let mut values = Vec::from_iter((0..round % 7).map(|_| draw(&mut random)));
        let mut trie = BitTrie::from_iter(values.clone());
        for step in 0..150 {
            let mut value = draw(&mut random);
            if random.below(10) < [8, 2, 6][step / 50] {
                trie.insert(value);
                values.push(value);
            } else {
                value = *values.get(random.index(values.len() + 1)).unwrap_or(&value);
                assert_eq!(trie.remove(value), remove_one(&mut values, &value));
            }
            assert_eq!((trie.len(), trie.is_empty()), (values.len(), values.is_empty()));
            assert_eq!(trie.count(value), count(&values, |&held| held == value));

            let (probe, rank) = (draw(&mut random), random.index(values.len() + 1));
            let mut xors = Vec::from_iter(values.iter().map(|held| held ^ probe));
            xors.sort();
            assert_eq!(trie.min_xor(probe), xors.first().copied());
            assert_eq!(trie.max_xor(probe), xors.last().copied());
            assert_eq!(trie.nth_xor(probe, rank), xors.get(rank).copied());
            for bound in [draw(&mut random), *xors.get(rank).unwrap_or(&u64::MAX)] {
                assert_eq!(trie.count_xor_below(probe, bound), count(&xors, |&xor| xor < bound));
            }
            let low_bits = random.below(64) as u32 >> random.below(5);
            for prefix in [probe >> low_bits, probe] {
                let expected = count(&values, |held| held >> low_bits == prefix);
                assert_eq!(trie.count_with_prefix(prefix, low_bits), expected);
            }
        }
        values.sort();
        assert!(trie.iter().eq(values));
    }
}

#[test]
fn a_letter_trie_agrees_with_a_list() {
    let mut random = Random::new(43);
    for (letters, longest) in [(1, 9), (2, 6), (5, 3), (256, 2)].repeat(4) {
        let draw = |random: &mut Random| -> Vec<u8> {
            (0..random.below(longest + 1)).map(|_| random.below(letters) as u8).collect()
        };
        let (mut trie, mut words) = (LetterTrie::new(), Vec::new());
        for step in 0..900 {
            let mut word = draw(&mut random);
            if random.below(10) < [8, 1, 8][step / 300] {
                let node = trie.insert(&word);
                words.push(word.clone());
                let walked = word.iter().try_fold(LetterTrie::ROOT, |at, &to| trie.child(at, to));
                assert!(walked == Some(node) && node < trie.node_count());
            } else {
                word = words.get(random.index(words.len() + 2)).unwrap_or(&word).clone();
                assert_eq!(trie.remove(&word), remove_one(&mut words, &word));
            }
            assert_eq!((trie.len(), trie.is_empty()), (words.len(), words.is_empty()));

            let text = draw(&mut random);
            let copies = |length| count(&words, |held| held[..] == text[..length]);
            let starting = |length| count(&words, |held| held.starts_with(&text[..length]));
            assert_eq!(trie.count(&text), copies(text.len()));
            assert_eq!(trie.count_with_prefix(&text), starting(text.len()));
            let prefixes = (0..=text.len()).map(|length| (length, copies(length)));
            assert!(trie.prefixes_of(&text).eq(prefixes.filter(|&(_, copies)| copies > 0)));
            let shared = (1..=text.len()).filter(|&length| starting(length) > 0).count();
            assert_eq!(trie.longest_common_prefix(&text), shared);
        }
        let mut counts = BTreeMap::new();
        for word in words {
            *counts.entry(word).or_insert(0) += 1;
        }
        assert!(trie.iter().eq(counts));
    }
}

#[test]
fn a_long_word_needs_no_stack() {
    let word = vec![b'a'; 500_000];
    assert!(LetterTrie::from_iter([&word]).iter().eq([(word, 1)]));
}
