// Swagger UI, inside the site's own page.
const domNode = document.getElementById("reference");

window.SwaggerUIBundle({
  domNode,
  url: domNode.dataset.schema,
  defaultModelsExpandDepth: 0,
  requestInterceptor(request) {
    if (request.method && request.method !== "GET") {
      request.headers["X-CSRFToken"] = document.querySelector("meta[name=csrf-token]").content;
    }
    return request;
  },
});
