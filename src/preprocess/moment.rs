//! The date and time of `__DATE__`, `__TIME__` and `__TIMESTAMP__`.

/// Seconds since 1970, in UTC.
pub struct Moment(u32);

impl Moment {
    const DAY: u32 = 24 * 60 * 60;

    /// Never the clock's time, so that the same input gives the same output.
    pub fn of_build() -> Moment {
        Moment(
            std::env::var("SOURCE_DATE_EPOCH").ok().and_then(|text| text.parse().ok()).unwrap_or(0),
        )
    }

    pub fn date(&self) -> String {
        let (year, month, day) = self.calendar();
        format!("{month} {day:2} {year}")
    }

    pub fn time(&self) -> String {
        format!("{:02}:{:02}:{:02}", self.0 / 3600 % 24, self.0 / 60 % 60, self.0 % 60)
    }

    pub fn timestamp(&self) -> String {
        let (year, month, day) = self.calendar();
        let weekday = &"ThuFriSatSunMonTueWed"[(self.0 / Self::DAY % 7 * 3) as usize..][..3];
        format!("{weekday} {month} {day:2} {} {year}", self.time())
    }

    fn calendar(&self) -> (u32, &'static str, u32) {
        let (mut year, mut month, mut days) = (1970, 0, self.0 / Self::DAY);
        loop {
            let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
            let length =
                [31, 28 + u32::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month];
            if days < length {
                return (year, &"JanFebMarAprMayJunJulAugSepOctNovDec"[month * 3..][..3], days + 1);
            }
            (year, month, days) = (year + u32::from(month == 11), (month + 1) % 12, days - length);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Moment;

    #[test]
    fn moments_are_spelled_as_asctime_does() {
        assert_eq!(Moment(0).date(), "Jan  1 1970");
        assert_eq!(Moment(1_709_210_096).timestamp(), "Thu Feb 29 12:34:56 2024");
    }
}
