#ifndef SF_BASE_PIN_H
#define SF_BASE_PIN_H

/* Keeps this module loaded until the process ends. As it closes, LuaJIT unloads a module before it runs
 * older finalisers, which may still call into it. */
void sf_pin_module(void);

#endif
