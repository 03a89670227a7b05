// A request needs a project id besides the cookie. Unlike a cookie, this storage is private to the console's port, so
// an address that is typed without an id can continue in the project that was last viewed.
const { project, signedOut } = document.body.dataset;
if (project) localStorage.setItem("project", project);

const lastProject = localStorage.getItem("project");
const url = new URL(location.href);
if (signedOut && lastProject && !url.searchParams.has("in") && url.pathname !== "/sign-in") {
  url.searchParams.set("in", lastProject);
  location.replace(url);
}
