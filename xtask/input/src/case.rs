//! What names an input, and how a generator is asked for one.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use crate::recording::Recording;

/// An input is a pure function of these three.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Case {
    pub family: String,
    pub seed: u64,
    pub index: u64,
}

impl Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "family {}, seed {}, case {}", self.family, self.seed, self.index)
    }
}

/// Numbers the small cases of a run: the families take turns.
#[derive(Clone, Serialize, Deserialize)]
pub struct Plan {
    pub seed: u64,
    pub families: Vec<String>,
}

impl Plan {
    /// Which of the families has the case `ordinal`.
    pub fn turn(&self, ordinal: u64) -> usize {
        (ordinal % self.families.len() as u64) as usize
    }

    pub fn case(&self, ordinal: u64) -> Case {
        let family = self.families[self.turn(ordinal)].clone();
        Case { family, seed: self.seed, index: ordinal / self.families.len() as u64 }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Recipe {
    Small(Case),
    Large(Case, usize),
    /// A small case with its recording, and with lists of at most `longest` elements.
    Recorded {
        case: Case,
        longest: usize,
    },
    Replay {
        family: String,
        ranks: Vec<u64>,
    },
}

#[derive(Serialize, Deserialize)]
pub struct Generated {
    pub input: String,
    /// Empty unless the recipe asked for it.
    pub recording: Recording,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct LargeFamily {
    pub name: String,
    /// The largest size that the statement allows.
    pub size: usize,
    /// Rises when a release makes the family's input differently, so that a checksum or a baseline
    /// of the old input is not taken for drift.
    #[serde(default = "LargeFamily::first_version")]
    pub version: u32,
}

impl LargeFamily {
    /// Also of every family that a stress file draws, since draws never change.
    pub const fn first_version() -> u32 {
        1
    }

    /// A large family has one case for each seed.
    pub fn case(&self, seed: u64) -> Case {
        Case { family: self.name.clone(), seed, index: 0 }
    }
}

/// FNV-1a. Cases and checksums depend on it, so unlike std's hashers it can never change.
pub fn stable_hash(bytes: &[u8]) -> u64 {
    let mix = |hash: u64, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix)
}
