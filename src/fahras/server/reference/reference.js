// Shows the OpenAPI description, with a form to try each route.

const spec = await (await fetch("openapi.json")).json();
const token = document.getElementById("token");
const BOUNDS = { minimum: "at least", maximum: "at most", maxLength: "longest", maxItems: "most items" };

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

const resolved = (schema) => (schema.$ref ? spec.components.schemas[schema.$ref.split("/").pop()] : schema);
const withoutNull = (schema) => resolved(schema.anyOf?.[0] ?? schema);

function typeOf(given) {
  const schema = resolved(given);
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(" | ");
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(" | ");
  if (schema.prefixItems) return `[${schema.prefixItems.map(typeOf).join(", ")}]`;
  return schema.items ? `list of ${typeOf(schema.items)}` : (schema.type ?? "any");
}

function field(name, schema, required) {
  const bounds = Object.entries(BOUNDS).filter(([key]) => key in withoutNull(schema));
  const facts = [
    typeOf(schema),
    required && "required",
    schema.default !== undefined && `default ${JSON.stringify(schema.default)}`,
    ...bounds.map(([key, words]) => `${words} ${withoutNull(schema)[key].toLocaleString("en")}`),
  ];
  const said = element("span", { className: "faint" }, ` ${facts.filter(Boolean).join(", ")} `);
  return [element("code", {}, name), said, schema.description];
}

function fields(given, markRequired) {
  const schema = withoutNull(given);
  if (schema.items) return fields(schema.items, markRequired);
  if (!schema.properties) return null;
  const required = (name) => markRequired && Boolean(schema.required?.includes(name));
  const items = Object.entries(schema.properties)
    .sort(([one], [other]) => required(other) - required(one))
    .map(([name, inner]) => element("li", {}, ...field(name, inner, required(name)), fields(inner, markRequired)));
  return element("ul", {}, ...items);
}

function example(given) {
  const schema = withoutNull(given);
  if (schema.examples) return schema.examples[0];
  if (schema.items) return [example(schema.items)];
  if (!schema.properties) return "";
  const shown = Object.entries(schema.properties).filter(([name]) => schema.required?.includes(name) || name === "text");
  return Object.fromEntries(shown.map(([name, inner]) => [name, example(inner)]));
}

// Each gives the controls for a kind of body, and a function that reads the body from them.
const BODIES = {
  "application/json"(schema) {
    const value = JSON.stringify(example(schema), null, 2);
    const area = element("textarea", { value, rows: value.split("\n").length + 1, ariaLabel: "Body" });
    return [[area], () => new Blob([area.value], { type: "application/json" })];
  },
  "application/x-www-form-urlencoded"(schema) {
    const inputs = Object.entries(schema.properties).map(([name, inner]) => inputFor(name, inner));
    return [inputs.map(labelled), () => filled(inputs)];
  },
  "multipart/form-data"() {
    const input = element("input", { type: "file", name: "file", required: true });
    const read = () => {
      const data = new FormData();
      data.append("file", input.files[0]);
      return data;
    };
    return [[labelled(input)], read];
  },
};

const inputFor = (name, schema, required = false) =>
  element("input", { name, required, dir: "auto", value: schema.examples?.[0] ?? "" });
const labelled = (input) => element("label", {}, element("code", {}, input.name), input);
const filled = (inputs) => new URLSearchParams(inputs.filter(({ value }) => value).map(({ name, value }) => [name, value]));

async function answerTo(url, request) {
  try {
    const response = await fetch(url, { ...request, headers: token.value ? { Authorization: `Bearer ${token.value}` } : {} });
    const text = await response.text();
    const isJson = /json$/.test(response.headers.get("Content-Type"));
    return `${response.status} ${response.statusText}\n${isJson ? JSON.stringify(JSON.parse(text), null, 2) : text}`;
  } catch (error) {
    return error.message;
  }
}

function trial(method, path, parameters, [mediaType, body]) {
  const inputsIn = (place) => parameters.filter((p) => p.in === place).map((p) => inputFor(p.name, p.schema, p.required));
  const [steps, query] = [inputsIn("path"), inputsIn("query")];
  const [controls, readBody] = body ? BODIES[mediaType](body.schema) : [[], () => undefined];
  const answer = element("pre", { role: "status" });
  async function onsubmit(event) {
    event.preventDefault();
    const url = steps.reduce((soFar, { name, value }) => soFar.replace(`{${name}}`, encodeURIComponent(value)), path);
    answer.textContent = await answerTo(`.${url}?${filled(query)}`, { method, body: readBody() });
  }
  const labels = [...steps, ...query].map(labelled);
  return element("form", { onsubmit }, ...labels, ...controls, element("button", {}, "Send"), answer);
}

function route(method, path, { operationId, summary, parameters = [], requestBody, responses }) {
  const [body = []] = Object.entries(requestBody?.content ?? {});
  const [status, { content = {} }] = Object.entries(responses)[0];
  const [[answerType = "", answer] = []] = Object.entries(content);
  const part = (title, note, list) => [element("h3", {}, `${title} `, element("small", {}, note)), list];
  const named = parameters.map((p) => element("li", {}, ...field(p.name, p.schema, p.required)));
  return element(
    "details",
    { id: operationId },
    element("summary", {}, element("b", {}, method), element("code", {}, path), " ", summary),
    ...(named.length ? part("Parameters", "", element("ul", {}, ...named)) : []),
    ...(body.length ? part("Body", body[0], fields(body[1].schema, true)) : []),
    ...part("Answer", `${status} ${answerType}`, answer?.schema && fields(answer.schema, false)),
    ...part("Try it", "", trial(method, path, parameters, body)),
  );
}

const groups = new Map();
for (const [path, operations] of Object.entries(spec.paths)) {
  for (const [method, operation] of Object.entries(operations)) {
    const [name] = operation.tags;
    if (!groups.has(name)) groups.set(name, element("section", {}, element("h2", {}, name)));
    groups.get(name).append(route(method.toUpperCase(), path, operation));
  }
}
document.getElementById("version").textContent = spec.info.version;
document.getElementById("description").textContent = spec.info.description;
document.getElementById("token-field").hidden = !spec.security;
document.querySelector("main").append(...spec.tags.map(({ name }) => groups.get(name)));
