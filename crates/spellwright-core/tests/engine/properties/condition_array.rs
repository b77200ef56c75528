//! [`ConditionArray`] against a plain map.

use std::collections::BTreeMap;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use spellwright_core::{ConditionArray, ConditionArrayError};

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn agrees_with_a_naive_map(
        present in vec(any::<bool>(), 0..12),
        demands in vec((0..14_u32, any::<bool>()), 0..10),
    ) {
        let size_limit = present.len() as u32;
        let mut array = ConditionArray::new(size_limit);
        let mut map = BTreeMap::new();
        for (id, must_have) in demands {
            let expected = if id >= size_limit {
                Err(ConditionArrayError::OutOfRange { id, size_limit })
            } else if *map.entry(id).or_insert(must_have) != must_have {
                Err(ConditionArrayError::Contradiction(id))
            } else {
                Ok(())
            };
            let actual = if must_have { array.require(id) } else { array.forbid(id) };
            prop_assert_eq!(actual, expected);

            let met = map.iter().all(|(&id, &must_have)| present[id as usize] == must_have);
            prop_assert_eq!(array.check(&present), Ok(met));
        }
        prop_assert_eq!(array.iter().collect::<Vec<_>>(), Vec::from_iter(map));
    }
}
