/* Marks a module's luaopen_ function. Every other symbol is hidden. */
#ifndef SF_BASE_EXPORT_H
#define SF_BASE_EXPORT_H

#ifdef _WIN32
#define SF_EXPORT __declspec(dllexport)
#else
#define SF_EXPORT __attribute__((visibility("default")))
#endif

#endif
