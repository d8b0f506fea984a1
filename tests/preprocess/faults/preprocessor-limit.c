#include __FILE_NAME__
#include __FILE_NAME__
