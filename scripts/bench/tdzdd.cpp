// Counts the Hamiltonian cycles of an edge list with TdZdd, taking the edges in
// the file's order. Restricting the search to the edge sets of degree 2 first
// is the fastest setting that was found. A second thread saves a fifth at most,
// and often costs time.

#include <iostream>

#include "subsetting/DdStructure.hpp"
#include "subsetting/spec/DegreeConstraint.hpp"
#include "subsetting/spec/PathZdd.hpp"

int main(int, char **arguments) {
  tdzdd::Graph graph;
  graph.readEdges(arguments[1]);
  tdzdd::IntRange two(2, 2);
  tdzdd::DdStructure<2> sets(tdzdd::DegreeConstraint(graph, &two));
  sets.zddReduce();
  sets.zddSubset(tdzdd::HamiltonCycleZdd(graph));
  std::cout << sets.zddCardinality() << '\n';
}
