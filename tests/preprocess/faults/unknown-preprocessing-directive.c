#pragam acc loop
#bogus
