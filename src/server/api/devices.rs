//! Tokens: signing a phone in, and revoking one.

use anyhow::{Context, Result};
use axum::extract::Path;
use qrcodegen::{QrCode, QrCodeEcc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{Answer, PersonVisit, Routes};
use crate::gateway::Gateway;
use crate::gateway::tokens::Token;
use crate::role::{Caller, Role};
use crate::server::Input;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(tokens, create)).routes(routes!(revoke))
}

#[derive(Deserialize, ToSchema)]
struct NewToken {
    name: String,
    /// Who "I" is for whoever holds it.
    speaker: Option<String>,
    /// Give it an agent's rights only.
    #[serde(default)]
    agent: bool,
    /// Where its link leads, if the server has no public address.
    address: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct MadeToken {
    #[serde(flatten)]
    about: Token,
    /// It cannot be shown again.
    token: String,
    /// Signs a browser in.
    link: Option<String>,
    /// The link as a QR code: a row of `1` for dark and `0` for light for each line.
    qr: Option<Vec<String>>,
}

/// List the tokens
///
/// For a person only.
#[utoipa::path(get, path = "/v1/tokens", tag = "setup", responses((status = OK, body = Vec<Token>)))]
async fn tokens(PersonVisit { visit, .. }: PersonVisit) -> Answer<Vec<Token>> {
    visit.quick_work(Gateway::tokens).await
}

/// Make a token
///
/// For a person only.
#[utoipa::path(post, path = "/v1/tokens", tag = "setup", request_body = NewToken, responses((status = OK, body = MadeToken)))]
async fn create(PersonVisit { visit, .. }: PersonVisit, Input(new): Input<NewToken>) -> Answer<MadeToken> {
    let make = move |gateway: &Gateway, caller: &Caller| {
        let holder = Caller { speaker: new.speaker, ..Caller::new(if new.agent { Role::Agent } else { caller.role }) };
        let (about, token) = gateway.create_token(caller, Some(&new.name), &holder)?;
        let address = gateway.public_url().map(String::from).or(new.address).filter(|_| !new.agent);
        let link = address.map(|address| format!("{}/#token={token}", address.trim_end_matches('/')));
        Ok(MadeToken { qr: link.as_deref().map(qr_code).transpose()?, about, token, link })
    };
    visit.quick_work(make).await
}

/// Revoke a token
///
/// For a person only. Its id is its name. It gives those that are left.
#[utoipa::path(delete, path = "/v1/tokens/{id}", tag = "setup", responses((status = OK, body = Vec<Token>)))]
async fn revoke(PersonVisit { visit, .. }: PersonVisit, Path(id): Path<String>) -> Answer<Vec<Token>> {
    visit
        .quick_work(move |gateway, caller| gateway.revoke_token(caller, &id).and_then(|()| gateway.tokens(caller)))
        .await
}

fn qr_code(text: &str) -> Result<Vec<String>> {
    let code = QrCode::encode_text(text, QrCodeEcc::Medium).context("the address is too long for a QR code")?;
    let row = |y| (0..code.size()).map(|x| if code.get_module(x, y) { '1' } else { '0' }).collect();
    Ok((0..code.size()).map(row).collect())
}
