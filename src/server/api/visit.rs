//! What every handler of the API starts from.

use std::sync::Arc;

use anyhow::{Context, Result};
use axum::Json;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;

use crate::gateway::Gateway;
use crate::role::Caller;
use crate::server::{App, Failure};

pub type Answer<T> = Result<Json<T>, Failure>;

/// The server, and whom its door let in.
pub struct Visit {
    pub app: Arc<App>,
    pub caller: Caller,
}

impl Visit {
    /// See [`App::work`].
    pub async fn work<T: Send + 'static>(
        self,
        job: impl FnOnce(&Gateway, &Caller) -> Result<T> + Send + 'static,
    ) -> Answer<T> {
        self.app.work(move |gateway| job(gateway, &self.caller)).await.map(Json)
    }

    /// See [`App::quick_work`].
    pub async fn quick_work<T: Send + 'static>(
        self,
        job: impl FnOnce(&Gateway, &Caller) -> Result<T> + Send + 'static,
    ) -> Answer<T> {
        self.app.quick_work(move |gateway| job(gateway, &self.caller)).await.map(Json)
    }
}

impl FromRequestParts<Arc<App>> for Visit {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Failure> {
        let caller = parts.extensions.get::<Caller>().context("this route is not behind the door")?;
        Ok(Self { app: Arc::clone(app), caller: caller.clone() })
    }
}
