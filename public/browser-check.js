// A plain script of its own, so that it runs in browsers that cannot even parse the others.
// These are the newest features that the page needs. index.html and the guide name the versions that have them.
if (!('popover' in document.body && AbortSignal.any && CSS.supports('color', 'light-dark(red, red)'))) {
  document.body.removeChild(document.getElementById('root'));
  document.getElementById('old-browser').removeAttribute('hidden');
}
