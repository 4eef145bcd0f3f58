//! Arithmetic modulo a prime.

use std::{fmt, ops};

/// A residue modulo the prime `P`. Division takes O(log P) time, the other operators O(1).
///
/// ```
/// type Mod = tiltyard_core::modular::ModInt<13>;
/// assert_eq!((Mod::new(-1) * Mod::new(5)).value(), 8);
/// assert_eq!(Mod::new(1) / Mod::new(2), Mod::new(7));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ModInt<const P: u32>(u32);

impl<const P: u32> ModInt<P> {
    /// Reduces an integer of any primitive type, negative or not. Panics from 2^127 up.
    pub fn new(value: impl TryInto<i128>) -> Self {
        Self(value.try_into().ok().expect("too large").rem_euclid(P.into()) as u32)
    }

    /// The representative in `0..P`.
    pub fn value(self) -> u32 {
        self.0
    }

    /// Raises to a power in O(log exponent) time. Zero to the power of zero is one.
    pub fn pow(self, exponent: u64) -> Self {
        let bits = (0..u64::BITS - exponent.leading_zeros()).rev();
        bits.fold(Self::new(1), |power, bit| match exponent >> bit & 1 {
            0 => power * power,
            _ => power * power * self,
        })
    }

    /// The residue that gives one when multiplied by this one, in O(log P) time.
    ///
    /// Panics on zero, and rather than give a wrong result when `P` is not a prime.
    pub fn inverse(self) -> Self {
        let inverse = self.pow(u64::from(P) - 2);
        assert!((self * inverse).0 == 1, "cannot invert {self} modulo {P}");
        inverse
    }
}

macro_rules! operator {
    ($Op:ident, $op:ident, |$a:ident, $b:ident| $unreduced:expr) => {
        impl<const P: u32> ops::$Op for ModInt<P> {
            type Output = Self;
            fn $op(self, other: Self) -> Self {
                let ($a, $b) = (self.0 as u64, other.0 as u64);
                Self(($unreduced % P as u64) as u32)
            }
        }
    };
}

operator!(Add, add, |a, b| a + b);
operator!(Sub, sub, |a, b| a + P as u64 - b);
operator!(Mul, mul, |a, b| a * b);
operator!(Div, div, |a, b| a * Self::new(b).inverse().0 as u64);

macro_rules! assignment {
    ($Assign:ident, $assign:ident, $op:tt) => {
        impl<const P: u32> ops::$Assign for ModInt<P> {
            fn $assign(&mut self, other: Self) {
                *self = *self $op other;
            }
        }
    };
}

assignment!(AddAssign, add_assign, +);
assignment!(SubAssign, sub_assign, -);
assignment!(MulAssign, mul_assign, *);
assignment!(DivAssign, div_assign, /);

impl<const P: u32> fmt::Display for ModInt<P> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
