const common = {
  "x-content-type-options": "nosniff",
  "x-dns-prefetch-control": "off",
  // Under `no-referrer` a browser may send `Origin: null`, and a person's writes must name the origin.
  "referrer-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
};

/** The console runs its own files and talks to its own origin. No page can frame it, and no string becomes markup. */
export const consoleHeaders = {
  ...common,
  "cross-origin-opener-policy": "same-origin",
  "content-security-policy": [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "font-src 'self'",
    "connect-src 'self'",
    "frame-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
  ].join("; "),
};

/** A model wrote the mock-up. Framed or opened by itself, it has no origin, runs nothing and loads nothing. */
export const mockupHeaders = {
  ...common,
  "cache-control": "no-store",
  "content-security-policy": [
    "sandbox",
    "default-src 'none'",
    "style-src 'unsafe-inline'",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'self'",
  ].join("; "),
};
