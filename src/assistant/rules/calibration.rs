//! Fitting the six weights to the memories that a person marked as keepers.

use super::scoring::{DEFAULT_WEIGHTS, Dimensions};
use crate::store::rounded;

/// The weights that best put `keepers` above `others`, by exponentiated gradient steps on a logistic loss.
///
/// A pull towards the defaults, which weakens as keepers are added, stops a handful from silencing a dimension.
pub fn fit(keepers: &[Dimensions], others: &[Dimensions]) -> Dimensions {
    const STEPS: usize = 100;
    const STEP: f64 = 0.1;
    let defaults = DEFAULT_WEIGHTS.to_array();
    let pull = 0.1 + 2.0 / keepers.len() as f64;
    let pairs = (keepers.len() * others.len()) as f64;
    let mut weights = defaults;
    for _ in 0..STEPS {
        let mut ascent: [f64; 6] = std::array::from_fn(|at| pull * (defaults[at] / weights[at]).ln());
        for (keeper, other) in keepers.iter().flat_map(|keeper| others.iter().map(move |other| (keeper, other))) {
            let gap: [f64; 6] = std::array::from_fn(|at| keeper.to_array()[at] - other.to_array()[at]);
            let margin: f64 = gap.iter().zip(weights).map(|(gap, weight)| gap * weight).sum();
            let misordered = 1.0 / (1.0 + margin.exp());
            ascent.iter_mut().zip(gap).for_each(|(ascent, gap)| *ascent += misordered * gap / pairs);
        }
        weights.iter_mut().zip(ascent).for_each(|(weight, ascent)| *weight *= (STEP * ascent).exp());
        let total: f64 = weights.iter().sum();
        weights = weights.map(|weight| weight / total);
    }
    Dimensions::from_array(weights.map(rounded))
}

/// The share of pairs in which the keeper scores above the other: 0.5 is chance.
pub fn agreement(weights: Dimensions, keepers: &[Dimensions], others: &[Dimensions]) -> f64 {
    let others: Vec<f64> = others.iter().map(|other| other.weighted(weights)).collect();
    let beaten = |keeper: &Dimensions| {
        let score = keeper.weighted(weights);
        others.iter().filter(|&&other| score > other).count()
    };
    rounded(keepers.iter().map(beaten).sum::<usize>() as f64 / (keepers.len() * others.len()) as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_dimension_that_keepers_share_gains_weight() {
        let mut random = fastrand::Rng::with_seed(7);
        let events = (0..80).map(|_| Dimensions::from_array(std::array::from_fn(|_| 10.0 * random.f64())));
        let (keepers, others): (Vec<_>, Vec<_>) = events.partition(|event| event.relevance > 8.0);

        let fitted = fit(&keepers, &others);

        assert!(fitted.relevance > 0.3, "{fitted:?}");
        assert!(fitted.to_array().iter().all(|&weight| weight > 0.02), "{fitted:?}");
        assert!(agreement(fitted, &keepers, &others) > agreement(DEFAULT_WEIGHTS, &keepers, &others) + 0.1);
    }
}
