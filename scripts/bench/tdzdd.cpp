// Counts the Hamiltonian cycles of an edge list with TdZdd, taking the edges in
// the file's order. Restricting the search to the edge sets of degree 2 first
// is the fastest setting that was found.

#include <iostream>

#include "subsetting/DdStructure.hpp"
#include "subsetting/spec/DegreeConstraint.hpp"
#include "subsetting/spec/FrontierBasedSearch.hpp"

int main(int, char **arguments) {
  const bool on_all_cores = true;
  tdzdd::Graph graph;
  graph.readEdges(arguments[1]);
  tdzdd::IntRange two(2, 2);
  tdzdd::DdStructure<2> sets(tdzdd::DegreeConstraint(graph, &two),
                             on_all_cores);
  sets.zddReduce();
  sets.zddSubset(tdzdd::FrontierBasedSearch(graph, 1));
  std::cout << sets.zddCardinality() << '\n';
}
