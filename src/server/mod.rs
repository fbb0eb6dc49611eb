//! `rungs serve`: HTTP, the web page and the voice protocols. They translate, and call `Gateway`.

mod admission;
mod api;
mod connections;
mod door;
mod failure;
mod input;
mod jobs;
mod library_watch;
pub mod mcp;
mod page;
pub mod voice;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::http::StatusCode;
use axum::middleware::{from_fn_with_state, map_response};

use tokio::net::TcpListener;
use tokio::runtime::Runtime;
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

use self::admission::Lane;
use self::door::Door;
pub use self::failure::Failure;
pub use self::input::{Input, Parameters, Text};
use crate::config::ServerSettings;
use crate::gateway::Gateway;
use crate::role::Role;

/// The largest request body, in bytes. Home Assistant sends its whole history and its tools on each turn.
pub const LARGEST_BODY: usize = 1 << 20;
/// The same for a file that a person sends to one of `UPLOADS`.
const LARGEST_UPLOAD: usize = crate::extract::file::LARGEST_FILE as usize;
const UPLOADS: [&str; 2] = ["/v1/memory/import", "/v1/documents/file"];
/// How long open requests, and then background work, may take to finish at shutdown.
const GRACE: Duration = Duration::from_secs(4);
/// Past this, plain patterns decide what is an emergency.
const TIME_FOR_TRIAGE: Duration = Duration::from_secs(2);
const QUICK_WORKERS: usize = 8;
const QUICK_QUEUE: usize = 120;

/// What every handler shares.
pub struct App {
    pub gateway: Gateway,
    pub door: Door,
    /// The port on which Wyoming is served, if it is.
    pub wyoming_port: Option<u16>,
    /// Cancelled when the server is told to stop.
    pub stopping: CancellationToken,
    questions: Lane,
    quick_lane: Lane,
    /// Tells emergencies from questions, before either is queued.
    triage: Lane,
}

impl App {
    /// Runs work that may use the models or the network, or refuses it at once if too much is waiting.
    pub async fn work<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Gateway) -> Result<T> + Send + 'static,
    ) -> Result<T, Failure> {
        let gateway = self.gateway.clone();
        self.questions.run(move || job(&gateway)).await
    }

    /// The warning that opens the reply, if what was said is an emergency. It waits behind no question.
    pub async fn warning_for(&self, said: &str) -> Option<String> {
        let (gateway, copy) = (self.gateway.clone(), said.to_owned());
        let judged = self.triage.run(move || Ok(gateway.warning_for(&copy, Some(TIME_FOR_TRIAGE))));
        match tokio::time::timeout(TIME_FOR_TRIAGE, judged).await {
            Ok(Ok(warning)) => warning,
            _ => Gateway::plain_warning_for(said, &self.gateway.emergency_numbers()),
        }
    }

    /// Runs work on what somebody said. A cry for help neither waits behind other questions nor is refused for them.
    pub async fn hear<T: Send + 'static>(
        &self,
        said: &str,
        job: impl FnOnce(&Gateway) -> Result<T> + Send + 'static,
    ) -> Result<T, Failure> {
        self.work_by_urgency(self.warning_for(said).await.is_some(), job).await
    }

    pub async fn work_by_urgency<T: Send + 'static>(
        &self,
        is_urgent: bool,
        job: impl FnOnce(&Gateway) -> Result<T> + Send + 'static,
    ) -> Result<T, Failure> {
        if is_urgent { self.quick_work(job).await } else { self.work(job).await }
    }

    /// Runs quick work, or a person's upkeep, in a queue that no slow question can hold up.
    pub async fn quick_work<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Gateway) -> Result<T> + Send + 'static,
    ) -> Result<T, Failure> {
        let gateway = self.gateway.clone();
        self.quick_lane.run(move || job(&gateway)).await
    }
}

/// A server whose ports are open, but which does not answer yet.
pub struct Server {
    runtime: Runtime,
    app: Arc<App>,
    http: TcpListener,
    wyoming: Option<TcpListener>,
}

impl Server {
    /// No door of the server gives a higher role than `highest`.
    pub fn bind(gateway: Gateway, settings: &ServerSettings, highest: Role) -> Result<Self> {
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build()?;
        let bind = |address: SocketAddr, flag: &str| {
            let bound = runtime.block_on(TcpListener::bind(address));
            bound.with_context(|| {
                format!("cannot listen on {address}; stop what uses it, or choose another with {flag}")
            })
        };
        let http = bind(settings.listen, "--listen")?;
        let wyoming = settings.wyoming.map(|address| bind(address, "--wyoming")).transpose()?;
        let app = Arc::new(App {
            gateway,
            door: Door::new(settings, highest),
            wyoming_port: wyoming.as_ref().map(TcpListener::local_addr).transpose()?.map(|address| address.port()),
            stopping: CancellationToken::new(),
            questions: Lane::new(settings.workers.get().into(), settings.queue.into()),
            quick_lane: Lane::new(QUICK_WORKERS, QUICK_QUEUE),
            triage: Lane::new(QUICK_WORKERS, QUICK_QUEUE),
        });
        runtime.block_on(async { stop_on_signal(app.stopping.clone()) })?;
        Ok(Self { runtime, app, http, wyoming })
    }

    pub fn http_address(&self) -> Result<SocketAddr> {
        Ok(self.http.local_addr()?)
    }

    pub fn wyoming_address(&self) -> Result<Option<SocketAddr>> {
        Ok(self.wyoming.as_ref().map(TcpListener::local_addr).transpose()?)
    }

    /// Serves until an interrupt or a request to terminate.
    pub fn run(self) -> Result<()> {
        let Self { runtime, app, http, wyoming } = self;
        runtime.block_on(async {
            let mut doors = JoinSet::new();
            doors.spawn(connections::listen(Arc::clone(&app), routes(Arc::clone(&app)), http));
            if let Some(listener) = wyoming {
                doors.spawn(voice::listen(Arc::clone(&app), listener));
            }
            jobs::start(&app);
            app.stopping.cancelled().await;
            tracing::info!("stopping");
            if tokio::time::timeout(GRACE, doors.join_all()).await.is_err() {
                tracing::warn!("some requests were still open, and were cut off");
            }
        });
        // Every write is one transaction, so work that outlasts this loses nothing that was acknowledged.
        runtime.shutdown_timeout(GRACE);
        Ok(())
    }
}

fn routes(app: Arc<App>) -> Router {
    let (api, description) = api::routes();
    let for_callers = api.merge(voice::routes()).merge(mcp::routes());
    let receive = from_fn_with_state(Arc::clone(&app), input::receive);
    // The later a layer is added, the sooner it runs: a stranger's body is never read.
    for_callers
        .route_layer(receive.clone())
        .route_layer(from_fn_with_state(Arc::clone(&app), door::identify))
        .merge(api::open_routes(description))
        .merge(page::routes().route_layer(receive))
        .fallback(async || Failure::new(StatusCode::NOT_FOUND, "there is no such route; /openapi.json lists them"))
        .method_not_allowed_fallback(async || {
            Failure::new(StatusCode::METHOD_NOT_ALLOWED, "this route takes another method; see /openapi.json")
        })
        .layer(DefaultBodyLimit::max(LARGEST_UPLOAD))
        .layer(from_fn_with_state(Arc::clone(&app), door::screen))
        .layer(map_response(door::protect))
        .with_state(app)
}

#[cfg(unix)]
fn stop_on_signal(stopping: CancellationToken) -> Result<()> {
    use tokio::signal::unix::{SignalKind, signal};

    for kind in [SignalKind::interrupt(), SignalKind::terminate()] {
        let (mut signals, stopping) = (signal(kind)?, stopping.clone());
        tokio::spawn(async move {
            signals.recv().await;
            stopping.cancel();
        });
    }
    Ok(())
}

#[cfg(not(unix))]
fn stop_on_signal(stopping: CancellationToken) -> Result<()> {
    let mut interrupts = tokio::signal::windows::ctrl_c()?;
    tokio::spawn(async move {
        interrupts.recv().await;
        stopping.cancel();
    });
    Ok(())
}
