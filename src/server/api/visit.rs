//! What every handler of the API starts from.

use std::sync::Arc;

use anyhow::{Context, Result};
use axum::Json;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;

use crate::gateway::Gateway;
use crate::role::{Caller, Person};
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

/// A visit by a person. Anybody else is refused before the rest of the request is looked at.
pub struct PersonVisit {
    pub visit: Visit,
    pub person: Person,
}

impl PersonVisit {
    /// For work that waits on another service. See [`App::work`].
    pub async fn work<T: Send + 'static>(
        self,
        job: impl FnOnce(&Gateway, Person) -> Result<T> + Send + 'static,
    ) -> Answer<T> {
        self.visit.work(move |gateway, _| job(gateway, self.person)).await
    }

    /// See [`App::quick_work`].
    pub async fn quick_work<T: Send + 'static>(
        self,
        job: impl FnOnce(&Gateway, Person) -> Result<T> + Send + 'static,
    ) -> Answer<T> {
        self.visit.quick_work(move |gateway, _| job(gateway, self.person)).await
    }
}

impl FromRequestParts<Arc<App>> for PersonVisit {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Failure> {
        let visit = Visit::from_request_parts(parts, app).await?;
        Ok(Self { person: visit.caller.person()?, visit })
    }
}
