//! How backups, and restoring one, read in a terminal.

use std::path::Path;

use indicatif::HumanBytes;

use super::show::{Printer, Show};
use crate::cli::output::{DOUBTFUL, FAINT, GOOD, safe, styled};
use crate::gateway::backups::{Backup, BackupKind, Restored};

fn shown(path: &Path) -> String {
    safe(&path.to_string_lossy())
}

impl Show for Backup {
    fn lines(&self, _: &Printer<'_>) -> Vec<String> {
        let kind = match self.kind {
            BackupKind::Daily => "daily",
            BackupKind::BeforeRestore => "replaced by a restore",
        };
        vec![format!("{}  {}", shown(&self.path), styled(FAINT, &format!("{kind}, {}", HumanBytes(self.bytes))))]
    }
}

impl Show for Restored {
    fn lines(&self, _: &Printer<'_>) -> Vec<String> {
        let tokens = match self.tokens {
            Some(_) => "The tokens are as they were before the restore.".to_owned(),
            None => styled(DOUBTFUL, "The backup's tokens may have been revoked, so none was kept; run `rungs token`."),
        };
        let restored = format!("{} {}. Current facts: {}.", styled(GOOD, "Restored"), shown(&self.from), self.facts);
        let replaced = self.replaced.as_ref().map(|path| format!("What it replaced is kept in {}.", shown(path)));
        [restored, tokens].into_iter().chain(replaced).collect()
    }
}
