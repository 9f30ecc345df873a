// Keeps a btDbvt shallow. It does not balance itself: leaves added in grid order make it hundreds deep,
// and leaves with equal bounds make it a list.
#ifndef BULLETC_BALANCER_HPP
#define BULLETC_BALANCER_HPP

#include <BulletCollision/BroadphaseCollision/btDbvt.h>
#include <vector>

// As in a scapegoat tree, a leaf that lands too deep has the smallest lopsided subtree above it rebuilt.
class Balancer {
public:
  // Makes room for a tree with this many leaves, so that balancing allocates nothing. It may throw.
  void reserve(int leafCount);
  // To be called for each leaf that has been inserted or moved.
  void balanceAbove(btDbvt &tree, btDbvtNode *leaf);

private:
  using Leaves = std::vector<btDbvtNode *>;

  void takeApart(btDbvtNode *node);
  btDbvtNode *build(Leaves::iterator first, Leaves::iterator last, btDbvtNode *parent);

  Leaves leaves;
  btDbvtNode *spareBranches = nullptr; // a list, through their parents
};

#endif
