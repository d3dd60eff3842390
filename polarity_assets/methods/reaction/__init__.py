"""The default method, which learns from abnormal price moves. docs/method.md describes it."""
