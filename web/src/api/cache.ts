import { hasCode } from "@sluice/core/error";
import { QueryCache, QueryClient } from "@tanstack/react-query";

export const signInPath = (): string =>
  `/sign-in?${new URLSearchParams({ next: location.pathname + location.search })}`;

export const cache = new QueryClient({
  queryCache: new QueryCache({
    onError(error, { queryKey, state }) {
      // A page that is already drawn may hold a draft, so there the shell only offers to sign in.
      const isFirstLoad = queryKey[0] === "projects" && state.data === undefined;
      if (isFirstLoad && hasCode(error, "unauthenticated")) location.replace(signInPath());
    },
  }),
  defaultOptions: {
    // The service may be on this machine, so the browser's idea of being offline does not count.
    queries: { networkMode: "always", retry: (tries, error) => tries < 2 && hasCode(error, "unavailable") },
    // An answer is never queued to be sent later, when the person may no longer mean it.
    mutations: { networkMode: "always" },
  },
});
