export type ParameterName = "secrets-key" | "model-key" | "oidc-client-secret" | "deploy-settings";

export const parameterPath = (stage: string, name: ParameterName): string => `/sluice/${stage}/${name}`;
