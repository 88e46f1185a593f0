const domNode = document.getElementById("api-docs");

SwaggerUIBundle({
  domNode,
  url: domNode.dataset.schema,
  defaultModelsExpandDepth: -1,
  tryItOutEnabled: true,
  validatorUrl: null, // the default would send the schema's address to another host
});
