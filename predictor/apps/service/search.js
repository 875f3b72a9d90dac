// Text enters the page only as text nodes, so a query or a name can never become markup.
const form = document.querySelector("form");
const box = document.getElementById("query");
const list = document.getElementById("suggestions");
const verdict = document.getElementById("verdict");
const PATIENCE = 5000; // milliseconds to wait for a reply
const FIRST_PAUSE = 2000; // milliseconds before a request is tried again
const catalogue = new URLSearchParams(location.search).get("catalogue");
const pending = {}; // by route, the controller of its latest request
let offered = [];
let chosen = -1;

function element(tag, children, properties = {}) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function queryString(parameters) {
  return `?${new URLSearchParams({ ...(catalogue && { catalogue }), ...parameters })}`;
}

// Each request cancels the one before it on its route, so a late reply never replaces a newer one.
// One that the service does not get to answer is tried again, after longer and longer pauses.
async function ask(route, parameters, show, pause = FIRST_PAUSE) {
  pending[route]?.abort();
  const { signal: cancelled } = (pending[route] = new AbortController());
  const signal = AbortSignal.any([cancelled, AbortSignal.timeout(PATIENCE)]);
  const reply = await fetch(`v1/${route}${queryString(parameters)}`, { signal }).catch(() => null);
  const body = await reply?.json().catch(() => null); // a proxy may send anything
  if (cancelled.aborted) return;
  verdict.querySelector(".notice")?.remove();
  if (body && reply.ok) return show(body);
  const busy = reply?.status === 429;
  const refused = !busy && reply?.status < 500 && typeof body?.error === "string";
  const trouble = busy ? "The service is busy." : "The service does not answer.";
  say(element("span", [refused ? `Sorry, ${body.error}.` : trouble], { className: "notice" }));
  if (refused) return;
  setTimeout(() => cancelled.aborted || ask(route, parameters, show, 2 * pause), pause);
}

function say(...parts) {
  offer([]);
  verdict.replaceChildren(...parts);
}

// Shows a list of suggestions. The highlight stays on the one that had it, if that is among them.
function offer(suggestions) {
  const typed = box.value.toLowerCase();
  const highlighted = offered[chosen];
  const options = suggestions.map(({ text, name }, at) => {
    const label = name ?? text;
    const shared = label.slice(0, typed.length).toLowerCase() === typed ? typed.length : 0;
    const parts = [label.slice(0, shared), element("b", [label.slice(shared)])];
    return element("li", parts, { id: `option-${at}`, role: "option", onclick: () => search(text) });
  });
  offered = suggestions;
  list.replaceChildren(...options);
  list.hidden = !options.length;
  box.ariaExpanded = String(!list.hidden);
  const same = (each) => ["text", "name", "id"].every((key) => each[key] == highlighted?.[key]);
  choose(suggestions.findIndex(same));
}

function complete() {
  ask("complete", { q: box.value, k: 8 }, (reply) => offer(reply.suggestions));
}

function choose(at) {
  chosen = at;
  [...list.children].forEach((option, index) => (option.ariaSelected = String(index === at)));
  box.setAttribute("aria-activedescendant", list.children[at]?.id ?? "");
}

function marked(query, edits) {
  let done = 0;
  const parts = edits.flatMap(({ start_utf16, end_utf16, replacement }) => {
    const before = query.slice(done, start_utf16);
    done = end_utf16;
    return [before, element("b", [replacement])];
  });
  return [...parts, query.slice(done)];
}

function dismiss() {
  pending.complete?.abort();
  offer([]);
}

// The address holds the search, so that reloading, going back and sharing a link all work.
function search(q, exact = false) {
  const address = queryString({ q, ...(exact && { exact: 1 }) });
  if (queryString(Object.fromEntries(new URLSearchParams(location.search))) !== address) {
    history.pushState(null, "", address);
  }
  searchFromAddress();
}

function searchFromAddress() {
  const address = new URLSearchParams(location.search);
  const query = (box.value = address.get("q") ?? "");
  pending.correct?.abort();
  dismiss();
  say();
  if (!query) return;
  if (address.has("exact")) return say(`Searching for ${query}.`);
  ask("correct", { q: query }, (reply) => {
    const reading = marked(query, reply.edits);
    if (reply.verdict === "replace") {
      const asTyped = element("button", [query], { onclick: () => search(query, true) });
      say("Searching for ", ...reading, ". Search instead for ", asTyped, "?");
    } else if (reply.verdict === "suggest") {
      say("Did you mean ", element("button", reading, { onclick: () => search(reply.text) }), "?");
    } else {
      const doubt = reply.verdict === "unknown" ? " It has a word that is not known here." : "";
      say(`Searching for ${query}.${doubt}`);
    }
  });
}

box.addEventListener("input", () => {
  pending.correct?.abort();
  verdict.replaceChildren();
  choose(-1);
  // Until the reply comes, only the suggestions that have all the typed words are left to pick from.
  const words = box.value.toLowerCase().split(" ");
  offer(offered.filter(({ text }) => words.every((word) => ` ${text}`.includes(` ${word}`))));
  complete();
});
box.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "Escape") dismiss();
  if (!step || event.isComposing) return;
  event.preventDefault();
  if (list.hidden) return complete();
  const places = offered.length + 1; // the box itself is one of them
  choose(((chosen + 1 + step + places) % places) - 1);
});
box.addEventListener("blur", dismiss);
// A click on a row or on the button leaves the focus in the box, and so keeps the highlight.
form.addEventListener("mousedown", (event) => event.target === box || event.preventDefault());
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const query = offered[chosen]?.text ?? box.value;
  if (query.trim()) search(query);
});
addEventListener("popstate", searchFromAddress);
searchFromAddress();
