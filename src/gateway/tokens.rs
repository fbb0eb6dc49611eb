//! Tokens, which open the server's doors.

use anyhow::{Result, anyhow};
use jiff::Timestamp;
use rusqlite::{OptionalExtension, Row};
use serde::Serialize;
use sha2::{Digest, Sha256};

use super::Gateway;
use crate::refusal::Refusal;
use crate::role::{Caller, Role};
use crate::store::Millis;

/// Tells our tokens from the placeholder keys that chat clients insist on sending.
pub const TOKEN_PREFIX: &str = "rungs_";
const LONGEST_NAME: usize = 64;

#[derive(Debug, Serialize, utoipa::ToSchema)]
pub struct Token {
    pub name: String,
    /// `person` or `agent`.
    pub role: String,
    pub speaker: Option<String>,
    pub created: Timestamp,
}

impl Gateway {
    /// Makes a token for `holder`, and returns it with its secret, which cannot be shown again.
    pub(crate) fn create_token(&self, caller: &Caller, name: Option<&str>, holder: &Caller) -> Result<(Token, String)> {
        require_person(caller)?;
        let role = match holder.role {
            Role::Person(_) => "person",
            Role::Agent if holder.speaker.is_none() => "agent",
            Role::Agent => return Err(Refusal::Invalid("only a person's token can name a speaker".into()).into()),
        };
        let mut random = [0; 28];
        getrandom::fill(&mut random).map_err(|error| anyhow!("the system gave no random numbers: {error}"))?;
        let (label, secret) = random.split_at(4);
        let secret = format!("{TOKEN_PREFIX}{}", hex::encode(secret));
        let token = Token {
            name: name.map_or_else(|| Ok(format!("{role}-{}", hex::encode(label))), checked_name)?,
            role: role.into(),
            speaker: holder.speaker.as_deref().map(checked_name).transpose()?,
            created: self.clock.now(),
        };
        let insert = "INSERT INTO tokens VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT (name) DO NOTHING";
        let row = (&token.name, hash(&secret), role, &token.speaker, Millis(token.created));
        if self.store.write(|db| Ok(db.execute(insert, row)?))? == 0 {
            let taken = format!("there is a token named \"{}\" already; revoke it or choose another name", token.name);
            return Err(Refusal::Invalid(taken).into());
        }
        Ok((token, secret))
    }

    pub(crate) fn tokens(&self, caller: &Caller) -> Result<Vec<Token>> {
        require_person(caller)?;
        self.store.read(|db| db.prepare("SELECT * FROM tokens ORDER BY created")?.query_and_then([], read)?.collect())
    }

    /// Takes effect at once, in a running server too.
    pub(crate) fn revoke_token(&self, caller: &Caller, name: &str) -> Result<()> {
        require_person(caller)?;
        if self.store.write(|db| Ok(db.execute("DELETE FROM tokens WHERE name = ?1", [name.trim()])?))? == 0 {
            return Err(Refusal::NotFound(format!("no token is named \"{name}\"; see `rungs token list`")).into());
        }
        Ok(())
    }

    /// Who holds this secret, if it is a token. A person's token gives the role `highest`.
    pub(crate) fn token_holder(&self, secret: &str, highest: Role) -> Result<Option<Caller>> {
        let holder = |row: &Row<'_>| {
            let is_person = row.get("is_person")? && highest.is_person();
            Ok(if is_person {
                Caller { speaker: row.get("speaker")?, ..Caller::new(highest) }
            } else {
                Caller::new(Role::Agent)
            })
        };
        let query = "SELECT role = 'person' AS is_person, speaker FROM tokens WHERE hash = ?1";
        self.store.read(|db| Ok(db.prepare_cached(query)?.query_row([hash(secret)], holder).optional()?))
    }
}

fn require_person(caller: &Caller) -> Result<(), Refusal> {
    caller.person().map(drop).map_err(|_| {
        Refusal::Invalid("only a person manages tokens; for an agent's token, run `rungs token --role agent`".into())
    })
}

/// A secret is 192 random bits, so a quick hash is as safe as a slow one.
fn hash(secret: &str) -> Vec<u8> {
    Sha256::digest(secret).to_vec()
}

fn checked_name(name: &str) -> Result<String, Refusal> {
    let name = name.trim();
    if name.is_empty() || name.chars().count() > LONGEST_NAME || name.contains(char::is_control) {
        return Err(Refusal::Invalid(format!("a name is one line of 1 to {LONGEST_NAME} characters, such as phone")));
    }
    Ok(name.to_owned())
}

fn read(row: &Row<'_>) -> Result<Token> {
    let Millis(created) = row.get("created")?;
    Ok(Token { name: row.get("name")?, role: row.get("role")?, speaker: row.get("speaker")?, created })
}
