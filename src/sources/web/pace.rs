//! Limits how often SearXNG and each site are asked.

use std::num::NonZeroU32;

use anyhow::{Result, ensure};
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use crate::clock::Deadline;

pub struct Pace(DefaultKeyedRateLimiter<String>);

impl Pace {
    /// A quarter of a minute's requests may go at once.
    pub fn per_minute(requests: NonZeroU32) -> Self {
        let burst = NonZeroU32::new(requests.get() / 4).unwrap_or(NonZeroU32::MIN);
        Self(RateLimiter::keyed(Quota::per_minute(requests).allow_burst(burst)))
    }

    /// Waits for the host's next turn, or fails at once if that would come too late to be of use.
    pub fn wait(&self, host: &str, deadline: Deadline) -> Result<()> {
        self.0.retain_recent();
        let host = host.to_owned();
        while let Err(refused) = self.0.check_key(&host) {
            let pause = refused.wait_time_from(self.0.clock().now());
            ensure!(pause < deadline.left() / 2, "{host} has been asked as often as the rate limit allows");
            std::thread::sleep(pause);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn each_host_has_its_own_allowance() {
        let pace = Pace::per_minute(NonZeroU32::MIN);
        let soon = || Deadline::after(Duration::from_secs(1));
        pace.wait("one", soon()).unwrap();
        assert!(pace.wait("one", soon()).unwrap_err().to_string().contains("rate limit"));
        pace.wait("two", soon()).unwrap();
    }
}
