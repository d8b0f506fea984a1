#warning old header
#pragma GCC warning "older header"
