const domNode = document.getElementById("api-docs");
const WAIT_SECONDS = 30;

// Swagger UI fills each field of a form with a made-up value, and sends it. These start empty, and a
// call waits for its result, so that Execute works as it stands and asks for nothing unchosen.
function prefill(spec) {
  const resolve = (schema) => (schema.$ref ? spec.components.schemas[schema.$ref.split("/").at(-1)] : schema);
  for (const operation of Object.values(spec.paths).flatMap(Object.values)) {
    const wait = operation.parameters?.find(({ name }) => name === "wait");
    if (wait) wait.example = WAIT_SECONDS;
    const form = operation.requestBody?.content["multipart/form-data"];
    for (const field of Object.values(form ? resolve(form.schema).properties : {})) {
      if ((field.items ?? field).format !== "binary") field.example = "";
    }
  }
  return spec;
}

fetch(domNode.dataset.schema, { headers: { Accept: "application/json" } })
  .then((response) => response.json())
  .then((spec) =>
    SwaggerUIBundle({
      domNode,
      spec: prefill(spec),
      defaultModelsExpandDepth: -1,
      tryItOutEnabled: true,
      validatorUrl: null, // the default would send the schema's address to another host
    }),
  );
