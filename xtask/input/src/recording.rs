//! The choices behind one generated input, and the spans and indices that give them structure.
//!
//! A recording travels as JSON in the worker's protocol, so its shape is a released format.

use std::ops::Range;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recording {
    pub choices: Vec<Choice>,
    /// In the order in which they began, so one that lies within an item of another comes after it.
    pub collections: Vec<Collection>,
}

/// One draw. Rank 0 is the simplest outcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Choice {
    pub rank: u64,
    pub max: u64,
}

/// A list or a square. Its positions are those of choices in the recording.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Collection {
    pub shape: Shape,
    /// The choice that gave its length, or its side.
    pub length_at: usize,
    /// The choices of each item; a square's, row by row.
    pub items: Vec<Range<usize>>,
    /// The choices that point into it.
    pub indices: Vec<Index>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shape {
    List,
    Square,
}

/// A choice whose rank is the number of a row or a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Index {
    pub at: usize,
    pub axis: Axis,
}

/// The items of a list count as rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Axis {
    Row,
    Column,
}

impl Recording {
    pub fn ranks(&self) -> Vec<u64> {
        self.choices.iter().map(|choice| choice.rank).collect()
    }

    pub(crate) fn is_length(&self, at: usize) -> bool {
        self.collections.iter().any(|collection| collection.length_at == at)
    }

    pub(crate) fn is_index(&self, at: usize) -> bool {
        self.collections.iter().flat_map(|it| &it.indices).any(|index| index.at == at)
    }

    /// The innermost list with an item that made the choice `at`, and that item's row.
    pub(crate) fn item_around(&self, at: usize) -> Option<(usize, usize)> {
        let lists = self.collections.iter().enumerate().filter(|(_, it)| it.shape == Shape::List);
        lists.rev().find_map(|(list, collection)| {
            Some((list, collection.items.iter().position(|item| item.contains(&at))?))
        })
    }
}

impl Collection {
    pub(crate) fn new(shape: Shape, length_at: usize) -> Self {
        Self { shape, length_at, items: Vec::new(), indices: Vec::new() }
    }

    /// How many rows it has.
    pub(crate) fn length(&self) -> usize {
        match self.shape {
            Shape::List => self.items.len(),
            Shape::Square => self.items.len().isqrt(),
        }
    }
}
