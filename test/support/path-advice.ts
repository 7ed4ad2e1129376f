// The endings that many messages about paths share.

const HARM =
  "Every other checkout will plan an update, and refresh and destroy fail where the path is missing.";

const FIX_IN_NODE = `Use a path relative to the project. Or read the file outside the provider, and use its contents in the function. If they are secret, wrap them in pulumi.secret() and call get() in the function: plain contents land in state in the clear. Then run one pulumi up to clean the state. That updates the resource, or replaces it if the provider's diff() says so.`;
export const IN_PYTHON = `${HARM} Use a path relative to the project. Or give the provider the file's contents, which state holds encrypted unless serialize_as_secret_always is off. Then run one pulumi up to clean the state. That updates the resource, or replaces it if the provider's diff() says so.`;
export const IN_CALLBACK = `Lambda has no such path, and every other checkout will plan an update. Read the file outside the callback, and capture its contents. If they are secret, wrap them in pulumi.secret() and call get() in the callback: plain contents land in state in the clear. Either way, the next pulumi up deploys new code that holds them.`;
export const IN_NODE = `${HARM} ${FIX_IN_NODE}`;
/** After a long path, the harm does not fit before the fixes. */
export const IN_NODE_IF_LONG = `${FIX_IN_NODE} ${HARM}`;
