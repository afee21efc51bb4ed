//! The best scores, kept between runs.

use engine::prelude::*;
use serde::{Deserialize, Serialize};

const PATH: &str = "highScores";
const PLACES: usize = 5;

/// The five best scores.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct HighScores {
    /// The best first.
    pub scores: Vec<u32>,
}

impl HighScores {
    pub(super) fn load(cx: &mut Cx) -> Result<Self> {
        cx.storage().load_or_default(PATH)
    }

    pub(super) fn best(&self) -> u32 {
        self.scores.first().copied().unwrap_or(0)
    }

    /// Saves a score if it is good enough, and gives its place.
    pub(super) fn enter(cx: &mut Cx, score: u32) -> Result<Option<usize>> {
        let table = cx.service_mut::<Self>()?;
        let place = table.scores.partition_point(|&better| better >= score);
        if score == 0 || place >= PLACES {
            return Ok(None);
        }
        table.scores.insert(place, score);
        table.scores.truncate(PLACES);
        let table = table.clone();
        cx.storage().save(PATH, &table)?;
        Ok(Some(place))
    }
}

impl Service for HighScores {}
