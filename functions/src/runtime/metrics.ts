export const metricNamespace = "Sluice";

/** Each has an alarm. */
export type MetricName = "FailedExecutions" | "OverdueEffects";
