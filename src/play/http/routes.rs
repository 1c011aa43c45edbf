//! The routes. They are the page's own business, and may change with it.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::Body;
use axum::extract::{ConnectInfo, FromRequestParts, Path, Query, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::from_fn_with_state;
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use serde::Deserialize;
use serde_json::{Value, json};

use super::assets;
use super::guard::{self, FILE_MIB, json_response, read_bytes, read_json};
use super::server::{Ends, Server, TICK};
use crate::platform::clock::Instant;
use crate::play::game::{QueryResult, Task};
use crate::play::lobby::SharedRoom;
use crate::play::lock::lock;
use crate::play::progress;
use crate::play::refusal::{Refusal, parse};
use crate::play::room::Room;
use crate::play::seat::Seats;
use crate::search::Control;

/// How long a request waits for news, or for its turn at the processor.
const PATIENCE: Duration = Duration::from_secs(8);
/// A room's page has its script inline, so it is kept apart from this site's storage.
const PAGE_POLICY: &str = "sandbox allow-scripts; frame-ancestors 'none'";

type Shared = State<Arc<Server>>;
type Reply = Result<Response, Refusal>;

pub(super) fn router(server: Arc<Server>) -> Router {
    Router::new()
        .route("/api/site", get(site))
        .route("/api/games/{game}/create", post(create))
        .route("/api/games/{game}/ask", post(ask_game))
        .route("/api/games/{game}/list", post(list))
        .route("/api/games/{game}/open/{index}", post(open))
        .route("/api/progress", post(merge_progress))
        .route("/api/rooms", post(list_rooms))
        .route("/api/rooms/{room}", get(view))
        .route("/api/rooms/{room}/act", post(act))
        .route("/api/rooms/{room}/ask", post(ask_table))
        .route("/api/rooms/{room}/page", get(page))
        .fallback(get(assets::serve))
        .layer(from_fn_with_state(Arc::clone(&server), guard::check))
        .with_state(server)
}

/// Keeps locks and disks off the thread that serves the connections.
async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T, Refusal> + Send + 'static) -> Result<T, Refusal> {
    tokio::task::spawn_blocking(work).await.map_err(Refusal::failure)?
}

/// Runs a task within the visitor's share, and stops it if the visitor stops waiting.
async fn work<T: Send + 'static>(server: &Server, visitor: IpAddr, task: Task<T>) -> Result<T, Refusal> {
    struct StopOnDrop(Control);
    impl Drop for StopOnDrop {
        fn drop(&mut self) {
            self.0.stop();
        }
    }
    let asked = Instant::now();
    while asked.elapsed() < PATIENCE {
        if let Some(permit) = server.lobby.workers.permit(visitor) {
            let control = Control::new();
            let _stop = StopOnDrop(control.clone());
            return blocking(move || (task(&control), permit).0).await;
        }
        tokio::time::sleep(TICK).await;
    }
    Err(Refusal::new(StatusCode::SERVICE_UNAVAILABLE, "busy", "the engine is busy; try again shortly"))
}

async fn site(State(server): Shared) -> Response {
    json_response(&json!({ "links": server.site.links() }))
}

async fn create(
    State(server): Shared,
    ConnectInfo(ends): ConnectInfo<Ends>,
    Path(game): Path<String>,
    body: Body,
) -> Reply {
    let setup = read_json(body).await?;
    let create = move || {
        let game = server.lobby.game(&game)?;
        server.lobby.add(game, game.create(&setup)?, ends.visitor)
    };
    Ok(json_response(&blocking(create).await?))
}

async fn ask_game(State(server): Shared, Path(game): Path<String>, body: Body) -> Reply {
    let query = read_json(body).await?;
    Ok(json_response(&server.lobby.game(&game)?.ask(&query)?))
}

async fn list(
    State(server): Shared,
    ConnectInfo(ends): ConnectInfo<Ends>,
    Path(game): Path<String>,
    body: Body,
) -> Reply {
    let (file, own) = (read_bytes(body, FILE_MIB).await?, Arc::clone(&server));
    let task = Box::new(move |_: &Control| own.lobby.game(&game)?.list(&file));
    Ok(json_response(&work(&server, ends.visitor, task).await?))
}

#[derive(Deserialize)]
struct Purpose {
    #[serde(default)]
    puzzle: bool,
}

async fn open(
    State(server): Shared,
    ConnectInfo(ends): ConnectInfo<Ends>,
    Path((game, index)): Path<(String, usize)>,
    Query(Purpose { puzzle }): Query<Purpose>,
    body: Body,
) -> Reply {
    let (file, own) = (read_bytes(body, FILE_MIB).await?, Arc::clone(&server));
    let task = Box::new(move |_: &Control| {
        let game = own.lobby.game(&game)?;
        let table = if puzzle { game.open_as_puzzle(&file, index) } else { game.open(&file, index) };
        own.lobby.add(game, table?, ends.visitor)
    });
    Ok(json_response(&work(&server, ends.visitor, task).await?))
}

/// Whether a request is from the person at this machine, and not one that a proxy here has passed on.
fn is_from_owner(server: &Server, ends: Ends, headers: &HeaderMap) -> bool {
    let is_forwarded = ["forwarded", "x-forwarded-for", "x-real-ip"].iter().any(|&name| headers.contains_key(name));
    server.lobby.is_owner(Some(ends.visitor)) && !is_forwarded
}

async fn list_rooms(
    State(server): Shared,
    ConnectInfo(ends): ConnectInfo<Ends>,
    headers: HeaderMap,
    body: Body,
) -> Reply {
    let (named, own) = (parse(&read_json(body).await?)?, Arc::clone(&server));
    let is_owner = is_from_owner(&server, ends, &headers);
    let task = Box::new(move |_: &Control| Ok(own.lobby.list(named, is_owner)));
    Ok(json_response(&work(&server, ends.visitor, task).await?.into()))
}

/// Anyone else's progress is kept by their browser alone.
async fn merge_progress(
    State(server): Shared,
    ConnectInfo(ends): ConnectInfo<Ends>,
    headers: HeaderMap,
    body: Body,
) -> Reply {
    let news = parse(&read_json(body).await?)?;
    let store = server.lobby.store.clone().filter(|_| is_from_owner(&server, ends, &headers));
    let merge = move || match store {
        Some(store) => progress::merge(&store, news).map_err(|error| Refusal::failure(format_args!("{error:#}"))),
        None => Ok(news),
    };
    Ok(json_response(&json!(blocking(merge).await?)))
}

/// Somebody's request to a room.
#[derive(Clone)]
struct Visit {
    room: SharedRoom,
    token: Option<String>,
    visitor: IpAddr,
}

impl FromRequestParts<Arc<Server>> for Visit {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> Result<Visit, Refusal> {
        let Path(id) = Path::<String>::from_request_parts(parts, server).await.map_err(Refusal::malformed)?;
        let ends = ConnectInfo::<Ends>::from_request_parts(parts, server).await.map_err(Refusal::failure)?;
        let token = parts.headers.get(header::AUTHORIZATION).map(|value| String::from_utf8_lossy(value.as_bytes()));
        let token = token.map(|token| token.trim_start_matches("Bearer ").to_owned());
        let server = Arc::clone(server);
        Ok(Visit { room: blocking(move || server.lobby.room(&id)).await?, token, visitor: ends.visitor })
    }
}

impl Visit {
    async fn enter<T: Send + 'static>(
        &self,
        errand: impl FnOnce(&mut Room, Seats) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let Visit { room, token, visitor } = self.clone();
        blocking(move || {
            let mut room = lock(&room);
            let seats = room.admit(token.as_deref(), visitor)?;
            errand(&mut room, seats)
        })
        .await
    }
}

#[derive(Deserialize)]
struct Viewpoint {
    /// The revision that the page has. The answer waits for another.
    after: Option<u64>,
    /// If there is none within so many milliseconds, the answer is that revision alone. It shows that the line is alive.
    wait: Option<u64>,
    at: Option<usize>,
}

async fn view(visit: Visit, Query(Viewpoint { after, wait, at }): Query<Viewpoint>) -> Reply {
    if let Some(known) = after {
        let mut revisions = visit.enter(|room, _| Ok(room.revision.subscribe())).await?;
        let patience = wait.map_or(PATIENCE, Duration::from_millis).min(PATIENCE);
        let is_quiet = tokio::time::timeout(patience, revisions.wait_for(|&revision| revision != known)).await.is_err();
        if is_quiet && wait.is_some() {
            return Ok(json_response(&json!({ "revision": known })));
        }
    }
    visit.enter(move |room, seats| Ok(json_response(&room.view(seats, at)))).await
}

async fn act(visit: Visit, Query(Viewpoint { at, .. }): Query<Viewpoint>, body: Body) -> Reply {
    let action = read_json(body).await?;
    visit.enter(move |room, seats| room.act(seats, &action).map(|()| json_response(&room.view(seats, at)))).await
}

async fn ask_table(State(server): Shared, visit: Visit, body: Body) -> Reply {
    let query = read_json(body).await?;
    let task = visit.enter(move |room, seats| room.table.ask(seats, &query)).await?;
    let answer = match work(&server, visit.visitor, task).await? {
        QueryResult::Data(data) => data,
        QueryResult::Page(page) => {
            let keep = |room: &mut Room, _| {
                room.page = Some(page);
                Ok(Value::Null)
            };
            visit.enter(keep).await?
        }
    };
    Ok(json_response(&answer))
}

async fn page(visit: Visit) -> Reply {
    let page = visit.enter(|room, _| Ok(room.page.clone())).await?;
    let page =
        page.ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, "notFound", "go back and ask for this page again"))?;
    Ok(([(header::CONTENT_SECURITY_POLICY, PAGE_POLICY)], Html(page)).into_response())
}
