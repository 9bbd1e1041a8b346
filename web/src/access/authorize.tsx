import { confirmationCode } from "@sluice/core/access/sign-in";
import { Link, useSearch } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { useWrite } from "../api/operations.ts";
import { useSession } from "../api/session.ts";
import { Text } from "../text/text.tsx";
import { useTitle } from "../ui/format.tsx";
import { Facts, Notice } from "../ui/parts.tsx";
import { Empty, Problem } from "../ui/states.tsx";

/** Where `sluice login` sends a person, to adopt the key that it made. */
export function Authorize(): ReactNode {
  useTitle("Authorize a key");
  const { name, sha256, lastFour } = useSearch({ from: "__root__" });
  const { project } = useSession();
  const authorize = useWrite("authorizeKey");
  if (!name || !sha256 || !lastFour) {
    return (
      <div className="page">
        <Empty title="This link is incomplete">
          Copy the whole link that <code>sluice login</code> printed.
        </Empty>
      </div>
    );
  }
  return (
    <div className="doorway">
      <h1>Give this terminal a key?</h1>
      <p>
        Go on only if you ran <code>sluice login</code> yourself, and it shows this code.
      </p>
      <p className="pairing-code">{confirmationCode(sha256)}</p>
      <Facts
        facts={[
          ["Name", <Text key="name">{name}</Text>],
          ["Project", project],
        ]}
      />
      <p className="hint">
        The key can read the project and start flows in your name. It never counts as a person.
      </p>
      <Problem error={authorize.error} />
      {authorize.isSuccess ? (
        <Notice tone="good" title="Authorized. Go back to your terminal." />
      ) : (
        <div className="actions">
          <Link to="/" className="button">
            Cancel
          </Link>
          <button
            type="button"
            className="primary"
            disabled={authorize.isPending}
            onClick={() => authorize.mutate({ name, sha256, lastFour })}
          >
            Authorize
          </button>
        </div>
      )}
    </div>
  );
}
