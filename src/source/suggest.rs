//! Guesses at what a misspelled word was meant to be.

/// The candidate nearest to `word`, if it is near enough to be a slip of the fingers.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_ascii_lowercase();
    let most = (word.len() / 3).max(1);
    let alike =
        candidates.into_iter().filter(|candidate| candidate.len().abs_diff(word.len()) <= most);
    let scored = alike
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_ascii_lowercase()), candidate));
    scored
        .filter(|&(distance, _)| distance <= most)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, best)| best)
}
