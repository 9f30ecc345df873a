/* Assimp marks its whole API as exported, even in a static library. A host may have an Assimp of its own. */
#include <assimp/defs.h>

#undef ASSIMP_API
#define ASSIMP_API
